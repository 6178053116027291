#!/usr/bin/env python3
from filmtrust.cli import main

if __name__ == "__main__":
    main()
