// The Script baseline: a plain Monte Carlo of the same questions, as JavaScript calculators run it.

// In a plain variable, a state past 31 bits would be boxed at every draw.
const seed = Int32Array.of(0x2545f491);

/** A 32-bit xorshift, in (0, 1). */
function random() {
  let state = seed[0];
  state ^= state << 13;
  state ^= state >>> 17;
  state ^= state << 5;
  seed[0] = state;
  return ((state >>> 0) + 0.5) / 4294967296;
}

/** `fill` writes one path's results into its argument. */
function simulate(paths, steps, fill) {
  const results = new Float64Array(steps);
  const [finals, downswings, lows, waits] = [0, 1, 2, 3].map(() => new Float64Array(paths));
  for (let path = 0; path < paths; path++) {
    fill(results);
    let profit = 0;
    let peak = 0;
    let peakAt = -1;
    let downswing = 0;
    let low = 0;
    let wait = 0;
    for (let step = 0; step < steps; step++) {
      profit += results[step];
      if (profit > peak) {
        peak = profit;
        peakAt = step;
      }
      if (peak - profit > downswing) downswing = peak - profit;
      if (step - peakAt > wait) wait = step - peakAt;
      if (profit < low) low = profit;
    }
    finals[path] = profit;
    downswings[path] = downswing;
    lows[path] = low;
    waits[path] = wait;
  }
  return [finals, downswings, lows, waits].map((sample) => sample.sort()[paths >> 1]);
}

window.script = {
  cash(winrate, sd, hands, paths) {
    window.script.medians = simulate(paths, hands / 100, (results) => {
      for (let step = 0; step < results.length; step += 2) {
        const radius = sd * Math.sqrt(-2 * Math.log(random()));
        const angle = 2 * Math.PI * random();
        results[step] = winrate + radius * Math.cos(angle);
        results[step + 1] = winrate + radius * Math.sin(angle);
      }
    });
  },

  mtt(prizes, chances, tournaments, paths) {
    let itm = 0;
    const cumulative = Float64Array.from(chances, (chance) => (itm += chance));
    const profits = Float64Array.from(prizes, (prize) => prize - 1);
    window.script.medians = simulate(paths, tournaments, (results) => {
      for (let step = 0; step < results.length; step++) {
        const draw = random();
        let low = 0;
        let high = draw < itm ? cumulative.length - 1 : -1;
        while (low < high) {
          const middle = (low + high) >> 1;
          if (cumulative[middle] < draw) low = middle + 1;
          else high = middle;
        }
        results[step] = high < 0 ? -1 : profits[low];
      }
    });
  },
};
