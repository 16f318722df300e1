"""What papers leave unsaid: a count is at least 1, weights add up to 1, and "by convexity" is about the step's f.

No proof is given these facts. They let a step be tested, and be `conditional` on them. Start at `facts.py`.
"""
