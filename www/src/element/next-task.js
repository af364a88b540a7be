// A pause between the slices of a long job.

/**
 * Yields to the event loop, so that a frame can be drawn. It posts a message, because a timer would
 * wait 4 ms, or a second in a hidden page.
 * @returns {Promise<void>}
 */
export function nextTask() {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(null);
  });
}
