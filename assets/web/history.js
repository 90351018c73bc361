// One entry of the browser's history for each screen or dialog above the menu, so that Back goes back one.
// A single entry, renewed after each Back, would not do: browsers skip those that were added with no touch.

const depthNow = () => history.state?.depth ?? 0;

export class History {
  #wanted = 0;
  #travelling = false; // True while the page itself is moving through the history.

  // `goBack` must let the game answer before it returns.
  constructor(goBack) {
    addEventListener("popstate", () => {
      const steps = this.#travelling ? 0 : this.#wanted - depthNow();
      this.#travelling = true;
      for (let step = 0; step < steps; step++) goBack();
      this.#travelling = false;
      this.#catchUp();
    });
    this.#catchUp();
  }

  follow(depth) {
    this.#wanted = depth;
    if (!this.#travelling) this.#catchUp();
  }

  #catchUp() {
    try {
      for (let depth = depthNow() + 1; depth <= this.#wanted; depth++) history.pushState({ depth }, "");
    } catch {} // Safari allows a hundred entries in ten seconds.
    this.#travelling = depthNow() > this.#wanted;
    if (this.#travelling) history.go(this.#wanted - depthNow());
  }
}
