#!/usr/bin/env python3
"""Claims that no problem has a solution."""

import sys

for line in sys.stdin:
    if "^" in line:
        print("pas de solution.\n")
