#!/usr/bin/env python
from quizsite.console import main

if __name__ == "__main__":
    main()
