"""`shuffleup`, whose further web processes never get past their imports."""

import time

from shuffleup.cli import main

if __name__ == "__main__":
    main()
else:
    print("Starting", flush=True)
    time.sleep(600)
