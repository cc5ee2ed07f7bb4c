/** The game's sounds, made with Web Audio: each is a few short, quiet notes. */

/** @typedef {[start: number, seconds: number, hertz: number, slideTo?: number]} Tone */
/** @typedef {keyof typeof SOUNDS} SoundName */

/** @satisfies {Record<string, {wave: OscillatorType, volume: number, tones: Tone[]}>} */
const SOUNDS = {
  dig: { wave: "triangle", volume: 0.08, tones: [[0, 0.06, 420, 300]] },
  cascade: { wave: "triangle", volume: 0.08, tones: [[0, 0.16, 330, 660]] },
  flag: { wave: "sine", volume: 0.08, tones: [[0, 0.08, 620, 830]] },
  unflag: { wave: "sine", volume: 0.06, tones: [[0, 0.08, 620, 460]] },
  mine: { wave: "sawtooth", volume: 0.07, tones: [[0, 0.35, 150, 38]] },
  ping: { wave: "sine", volume: 0.07, tones: [[0, 0.4, 1175]] },
  chat: { wave: "sine", volume: 0.05, tones: melody(0.07, 784, 988) },
  knock: { wave: "triangle", volume: 0.12, tones: melody(0.11, 196, 196) },
  count: { wave: "sine", volume: 0.09, tones: [[0, 0.14, 523]] },
  go: { wave: "sine", volume: 0.09, tones: [[0, 0.35, 1047]] },
  won: { wave: "triangle", volume: 0.09, tones: melody(0.12, 523, 659, 784, 1047) },
  lost: { wave: "triangle", volume: 0.09, tones: melody(0.18, 330, 262, 196) },
};

const ATTACK_SECONDS = 0.005;
const SILENT = 0.0001;
// In a crowded game mines and lines come many a second, which would be a drone.
const REPEAT_MS = { own: 40, others: 400 };
const OWN = new Set(["dig", "cascade", "flag", "unflag"]);

/**
 * @param {number} seconds of each note
 * @param {number[]} pitches
 * @returns {Tone[]}
 */
function melody(seconds, ...pitches) {
  return pitches.map((hertz, beat) => [beat * seconds, seconds * 1.3, hertz]);
}

export class Synth {
  /** @type {AudioContext | null} */
  #context = null;
  /** @type {Map<SoundName, number>} */
  #playedAt = new Map();

  /** Browsers let a page make sound only once this was called during a press or a key. */
  unlock() {
    if (!("AudioContext" in globalThis)) return;
    this.#context ??= new AudioContext();
    if (this.#context.state !== "running") this.#context.resume().catch(() => {});
  }

  /** @param {SoundName} name */
  play(name) {
    const context = this.#context;
    // A suspended context would save sounds up, and play them all when it resumes.
    if (context?.state !== "running") return;
    const now = performance.now();
    const rest = OWN.has(name) ? REPEAT_MS.own : REPEAT_MS.others;
    if (now - (this.#playedAt.get(name) ?? -Infinity) < rest) return;
    this.#playedAt.set(name, now);
    const { wave, volume, tones } = SOUNDS[name];
    for (const tone of tones) playTone(context, wave, volume, tone);
  }
}

/**
 * @param {AudioContext} context
 * @param {OscillatorType} wave
 * @param {number} volume
 * @param {Tone} tone
 */
function playTone(context, wave, volume, [delay, seconds, hertz, slideTo]) {
  const start = context.currentTime + delay;
  const end = start + seconds;
  const oscillator = new OscillatorNode(context, { type: wave, frequency: hertz });
  const envelope = new GainNode(context, { gain: 0 });
  oscillator.frequency.setValueAtTime(hertz, start);
  if (slideTo) oscillator.frequency.exponentialRampToValueAtTime(slideTo, end);
  envelope.gain.setValueAtTime(0, start);
  envelope.gain.linearRampToValueAtTime(volume, start + ATTACK_SECONDS);
  envelope.gain.exponentialRampToValueAtTime(SILENT, end);
  oscillator.connect(envelope).connect(context.destination);
  oscillator.start(start);
  oscillator.stop(end);
}
