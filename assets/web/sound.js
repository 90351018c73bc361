// Sound through Web Audio, which mixes outside the game's frames.

export class Sound {
  #context = null;
  #clips = new Map();
  #read;

  constructor(read) {
    this.#read = read;
    // Browsers allow sound only from a touch or a key, and iPads suspend it again at will.
    for (const type of ["touchend", "mousedown", "keydown"]) addEventListener(type, () => this.#wake(), true);
  }

  async play(path, volume) {
    if (!this.#context) return;
    if (!this.#clips.has(path)) this.#clips.set(path, this.#context.decodeAudioData(this.#read(path).buffer));
    const source = new AudioBufferSourceNode(this.#context, { buffer: await this.#clips.get(path) });
    source.connect(new GainNode(this.#context, { gain: volume })).connect(this.#context.destination);
    source.start();
  }

  #wake() {
    if (!navigator.userActivation || navigator.userActivation.isActive) this.#context ??= new AudioContext();
    if (this.#context && this.#context.state !== "running") this.#context.resume();
  }
}
