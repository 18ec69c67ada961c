// Ways to do no work that is stale, or that is done already.

/**
 * Makes a function that runs `work`, one run at a time. Calls that come during a run are answered
 * by one more run after it. So what follows a slider never queues stale requests, and is not starved
 * either. `work` reads the newest state itself, and `isStale` tells it whether another run is due.
 * @param {(isStale: () => boolean) => Promise<void>} work
 * @returns {() => Promise<void>} Settles when no run is due.
 */
export function latest(work) {
  let isDue = false;
  /** @type {Promise<void> | null} */
  let running = null;
  const run = async () => {
    // Changes that come together, as from one key press, share a run.
    await Promise.resolve();
    try {
      while (isDue) {
        isDue = false;
        await work(() => isDue);
      }
    } finally {
      running = null;
    }
  };
  return () => {
    isDue = true;
    running ??= run();
    return running;
  };
}

/**
 * Makes a function that calls `render` only if one of its `keys` is new.
 * @returns {(keys: unknown[], render: () => void) => void}
 */
export function whenChanged() {
  /** @type {unknown[]} */
  let last = [];
  return (keys, render) => {
    if (keys.length !== last.length || keys.some((key, at) => key !== last[at])) render();
    last = keys;
  };
}
