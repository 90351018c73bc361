// Keeps the screen lit while a board is in play. Browsers allow this only over HTTPS, or on localhost.

export class WakeLock {
  #wanted = false;
  #lock = null;
  #queue = Promise.resolve();

  constructor() {
    // A browser takes the lock back from a hidden page, and Safari may grant it only during a touch.
    for (const type of ["visibilitychange", "touchend"]) addEventListener(type, () => this.want(this.#wanted));
  }

  want(wanted) {
    this.#wanted = wanted;
    this.#queue = this.#queue.then(() => this.#follow()).catch(() => {}); // A low battery refuses the lock.
  }

  async #follow() {
    const held = this.#lock?.released === false;
    if (this.#wanted && !held && !document.hidden) this.#lock = await navigator.wakeLock?.request("screen");
    else if (!this.#wanted && held) await this.#lock.release();
  }
}
