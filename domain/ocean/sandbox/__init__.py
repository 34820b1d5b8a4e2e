"""Running anyone's Python safely, as instructions for a machine of our own. See docs/code.md.

    text ─ checker.py ─▶ syntax tree ─ compiler.py ─▶ instructions ─ machine.py ─▶ the kernel

The text goes to `ast.parse`, and never to `compile`, `exec` or `eval`. What the machine has no
instruction for is written in its own subset of Python, in `library/`. What that cannot do, such as
formatting a number, it asks of `services.py`.
"""
