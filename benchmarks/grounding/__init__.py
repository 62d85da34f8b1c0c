"""How many seeded faults the grounding check catches, and how many faithful rewrites it refuses."""
