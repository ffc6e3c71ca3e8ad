"""Where today's tools differ from the release on purpose.

Each entry is a reason, and a test of a Difference that is as narrow as that reason.
"""

CORRECTED = []
