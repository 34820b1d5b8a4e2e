"""Oceans in which someone is missing, or dies early."""

# With no time to breed, the herring is gone by step 15.
HERRING = """
width = 40
height = 30
[species.prey]
[species.predator]
[species.herring]
based_on = "prey"
count = 200
lifespan = 14
breed_every = 10000
"""
COUNTS = {
    "base": "file",
    "across": "predator.count",
    "across_values": "0,50",
    "down": "herring.count",
    "down_values": "0,200",
    "runs": 1,
    "steps": 30,
}
