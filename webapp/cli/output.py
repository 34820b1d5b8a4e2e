"""What the commands write besides their results."""

import click


def warn(*warnings: str) -> None:
    for warning in warnings:
        click.echo(f"tidelife: warning: {warning}", err=True)
