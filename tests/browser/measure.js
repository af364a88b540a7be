// The figures of docs/performance.md, from Chromium: `cargo xtask measure [NAME...]`.
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { gzipSync } from 'node:zlib';
import { Desktop } from '../hosts/desktop.js';
import {
  cli,
  closePages,
  eventually,
  fileUrl,
  launch,
  manualFrames,
  open,
  PROGRAM,
  ROOT,
  sleep,
  stateOf,
  timeFrames,
  watchMemory,
} from './harness.js';

const FULL_HD = { width: 1920, height: 1080 };
/** Another build's index.html, which `start`, `search`, `neural`, `auto`, `cpu` and `show` measure too. */
const { BASELINE } = process.env;
const PAGES = Object.entries({ own: 'www/index.html', ...(BASELINE && { baseline: BASELINE }) });
/** The pages take turns to go first, so that neither gains from the order. */
const pagesInTurn = (round) => (round % 2 ? PAGES.toReversed() : PAGES);
const browser = await launch();
const openSaver = (query, options) =>
  open(browser, fileUrl('www/index.html', query), { ...FULL_HD, ...options });
const quantile = (values, share) =>
  values.toSorted((a, b) => a - b)[Math.floor(share * (values.length - 1))];
const rounded = (number) => Number(number.toPrecision(3));
const percentWithin5ms = (times) =>
  rounded((100 * times.filter((ms) => ms <= 5).length) / times.length);

/** Script time and the CPU time of all the browser's processes, in percent of one core. */
async function cpuShares(page, seconds) {
  const session = await page.browser().target().createCDPSession();
  const read = async () => {
    const { processInfo } = await session.send('SystemInfo.getProcessInfo');
    const { ScriptDuration, Timestamp } = await page.metrics();
    return [ScriptDuration, processInfo.reduce((sum, { cpuTime }) => sum + cpuTime, 0), Timestamp];
  };
  await sleep(6000);
  const start = await read();
  await sleep(1000 * seconds);
  const [script, total, elapsed] = (await read()).map((value, index) => value - start[index]);
  return { script: rounded((100 * script) / elapsed), total: rounded((100 * total) / elapsed) };
}

const load = (page, seconds) => cpuShares(page, seconds).finally(closePages);

/** The default show's CPU and frame callbacks, in a browser of its own. */
async function wholeShow(file, seconds) {
  const ownBrowser = await launch();
  try {
    const options = { ...FULL_HD, before: timeFrames };
    const page = await open(ownBrowser, fileUrl(file, '?seed=cpu'), options);
    const cpu = await cpuShares(page, seconds);
    return { ...cpu, within5ms: percentWithin5ms(await page.evaluate(() => frameTimes)) };
  } finally {
    await ownBrowser.close();
  }
}

async function frames(query, seconds, { throttle, before = [], ...options } = {}) {
  const page = await openSaver(query, { before: [timeFrames, ...before], ...options });
  if (throttle) await page.emulateCPUThrottling(throttle);
  await sleep(1000);
  const mark = () =>
    page.$eval('tile-saver', (saver) => [
      performance.now(),
      saver.state.moves,
      frameTimes.splice(0),
    ]);
  const start = await mark();
  await sleep(1000 * seconds);
  const [now, moves, times] = await mark();
  await closePages();
  const perSecond = (count) => rounded((1000 * count) / (now - start[0]));
  const [medianMs, p99Ms] = [0.5, 0.99].map((share) => rounded(quantile(times, share)));
  return {
    framesASecond: perSecond(times.length),
    movesASecond: perSecond(moves - start[1]),
    medianMs,
    p99Ms,
    within5ms: percentWithin5ms(times),
  };
}

/** The milliseconds that a page takes for one whole game, in 2 pixels and with frames as fast as they come. */
async function timeGame(file, query) {
  const options = { width: 2, height: 2, before: manualFrames };
  const page = await open(browser, fileUrl(file, `?speed=60&${query}`), options);
  while (await page.$eval('tile-saver', (saver) => runFrames(1) ?? saver.state.moves === 0));
  let totalMs = 0;
  while ((await stateOf(page)).tally.games === 0) {
    totalMs += await page.evaluate(() => {
      const started = performance.now();
      runFrames(100);
      return performance.now() - started;
    });
  }
  await closePages();
  return totalMs;
}

/** The median of some figures, with their quartiles. */
function summary(values) {
  const [low, median, high] = [0.25, 0.5, 0.75].map((share) => rounded(quantile(values, share)));
  return values.length > 1 ? `${median} (${low} to ${high})` : median;
}

/** The same game natively and in each page, for several rounds, since a shared machine changes its speed. */
async function search(settings, rounds = 1) {
  const query = new URLSearchParams({ seed: 'search', ...settings });
  const flags = [...query].map(([name, value]) => `--${name}=${value}`);
  const samples = [];
  while (samples.length < rounds) {
    const { moves, ms_per_move: native } = cli('bench', '--games=1', '--threads=1', ...flags);
    const sample = { native };
    for (const [name, file] of pagesInTurn(samples.length))
      sample[name] = (await timeGame(file, query)) / moves;
    samples.push(sample);
  }
  return {
    nativeMs: summary(samples.map(({ native }) => native)),
    wasmMs: summary(samples.map(({ own }) => own)),
    overNative: summary(samples.map(({ own, native }) => own / native)),
    overBaseline: BASELINE && summary(samples.map(({ own, baseline }) => own / baseline)),
  };
}

/** Turning the learned player on while the show runs. */
async function networkLoad(game) {
  const page = await openSaver(`?speed=60&game=${game}`, { before: watchMemory });
  await sleep(1000);
  const figures = await page.$eval('tile-saver', async (saver) => {
    saver.setAttribute('player', 'learned');
    const [{ moves }, started] = [saver.state, performance.now()];
    let [last, longestGapMs] = [started, 0];
    while (saver.state.moves === moves) {
      await new Promise(requestAnimationFrame);
      longestGapMs = Math.max(longestGapMs, performance.now() - last);
      last = performance.now();
    }
    return { readyMs: last - started, longestGapMs, wasmBytes: wasmBytes() };
  });
  await closePages();
  return figures;
}

/** Notes in `readyMs` when the first frame is on screen. */
const noteReady = () =>
  document.addEventListener(
    'ready',
    () => requestAnimationFrame(() => Object.assign(window, { readyMs: performance.now() })),
    true,
  );

/** A view of `tilesaver screen` under Xvfb: its first frame, its memory, and its and the server's CPU. */
async function nativeSaver(view, seconds) {
  const desktop = await Desktop.withX11(FULL_HD);
  const program = desktop.copy(PROGRAM);
  const started = performance.now();
  const { pid } = desktop.start(program, ['screen', '--seed=cpu', `--view=${view}`]);
  while (desktop.middleRow().every((pixel) => pixel === 0)) await sleep(2);
  const firstFrameMs = rounded(performance.now() - started);
  // The first figure of each thread's file is its nanoseconds on a processor.
  const percent = (id) =>
    readdirSync(`/proc/${id}/task`)
      .map((thread) => readFileSync(`/proc/${id}/task/${thread}/schedstat`, 'utf8'))
      .reduce((sum, figures) => sum + Number.parseInt(figures, 10) / 1e7 / seconds, 0);
  await sleep(6000);
  const before = [pid, desktop.serverPid].map(percent);
  await sleep(1000 * seconds);
  const [saver, server] = [pid, desktop.serverPid].map((id, index) =>
    rounded(percent(id) - before[index]),
  );
  const [, peakKb] = readFileSync(`/proc/${pid}/status`, 'utf8').match(/VmHWM:\s*(\d+)/);
  await desktop.close();
  return { firstFrameMs, peakMb: rounded(peakKb * 1.024e-3), saver, server };
}

const FIGURES = {
  async size() {
    return { gzippedBytes: gzipSync(readFileSync(path.join(ROOT, 'dist/tilesaver.html'))).length };
  },

  async start() {
    const times = Object.fromEntries(PAGES.map(([name]) => [name, []]));
    for (let round = 0; round < 31; round += 1) {
      for (const [name, file] of pagesInTurn(round)) {
        const page = await open(browser, fileUrl(file), { ...FULL_HD, before: noteReady });
        times[name].push(await eventually(() => page.evaluate(() => window.readyMs)));
        await closePages();
      }
    }
    return Object.fromEntries(PAGES.map(([name]) => [`${name}Ms`, summary(times[name])]));
  },

  async frames() {
    return {
      depth6: await frames('?depth=6&speed=60&seed=frames', 20),
      depth3: await frames('?depth=3&speed=60&seed=frames', 10),
      depth6Throttled20: await frames('?depth=6&speed=60&seed=frames', 10, {
        throttle: 20,
        width: 640,
        height: 360,
      }),
    };
  },

  async search() {
    return { depth5: await search({ depth: 5, board: 'edc0000000000001' }, 21) };
  },

  /** At this depth nearly all the time goes to the neural network. */
  async neural() {
    return search({ game: 'threes', player: 'learned', depth: 3, board: 'edc9567800000012' }, 11);
  },

  async auto() {
    const figures = {};
    for (const game of ['threes', '2048']) {
      for (const player of ['heuristic', 'learned']) {
        figures[`${game} ${player}`] = await search({ game, player, depth: 'auto' });
      }
    }
    return figures;
  },

  /** The gaps between moves at the default speed, where `auto` searches hardest. They should be 250 ms. */
  async lateness() {
    const query = '?player=learned&depth=auto&pace=steady&seed=late&board=edcb579a32100100';
    const page = await openSaver(query);
    const times = await page.$eval('tile-saver', (saver) => {
      const noted = [];
      return new Promise((resolve) => {
        saver.addEventListener('gameover', () => resolve(noted));
        saver.addEventListener(
          'move',
          () => noted.push(performance.now()) === 160 && resolve(noted),
        );
      });
    });
    const gaps = times.slice(1).map((time, index) => time - times[index]);
    return [0.5, 0.95, 1].map((share) => rounded(quantile(gaps, share)));
  },

  async network() {
    return { 2048: await networkLoad('2048'), threes: await networkLoad('threes') };
  },

  /** Over a minute of the default show. */
  async cpu() {
    const emptyLoop =
      'data:text/html,<script>(function loop() { requestAnimationFrame(loop); })()</script>';
    const figures = {
      emptyLoop: await load(await open(browser, emptyLoop, { ...FULL_HD, ready: false }), 8),
    };
    for (const [size, ratio] of Object.entries({ '1080p': 1, '4K': 2 })) {
      for (const [name, file] of PAGES) {
        const page = await open(browser, fileUrl(file, '?seed=cpu'), { ...FULL_HD, ratio });
        figures[`${size} ${name}`] = await load(page, Number(process.env.CPU_SECONDS ?? 60));
      }
    }
    return figures;
  },

  /** Ten minutes of the default show. The pages play at once, so the machine treats them alike. */
  async show() {
    const seconds = Number(process.env.CPU_SECONDS ?? 600);
    const shows = PAGES.map(async ([name, file]) => [name, await wholeShow(file, seconds)]);
    return Object.fromEntries(await Promise.all(shows));
  },

  /** The wall's CPU beside the default show's, its frame callbacks, its first frame, and its memory. */
  async wall() {
    const seconds = Number(process.env.CPU_SECONDS ?? 60);
    const board = await open(browser, fileUrl(BASELINE ?? 'www/index.html', '?seed=cpu'), FULL_HD);
    const { total: boardCpu } = await load(board, seconds);
    const cpu = await load(await openSaver('?seed=cpu&view=wall'), seconds);
    const figures = { boardCpu, cpu, overBoard: rounded(cpu.total / boardCpu) };
    for (const query of ['', '&player=learned&game=threes']) {
      figures[`frames${query}`] = await frames(`?seed=cpu&view=wall${query}`, seconds / 3);
    }
    for (const query of ['view=board', 'view=wall', 'view=wall&player=learned']) {
      const options = { width: 5120, height: 1440, before: [noteReady, watchMemory] };
      const page = await openSaver(`?${query}`, options);
      const firstFrameMs = rounded(await eventually(() => page.evaluate(() => window.readyMs)));
      await sleep(3000);
      figures[query] = { firstFrameMs, wasmBytes: await page.evaluate(() => wasmBytes()) };
      await closePages();
    }
    return figures;
  },

  /** The native saver's board and wall, and then the page, at the same size and settings. */
  async screen() {
    const seconds = Number(process.env.CPU_SECONDS ?? 60);
    const board = await nativeSaver('board', seconds);
    const wall = await nativeSaver('wall', seconds);
    const page = await load(await openSaver('?seed=cpu'), seconds);
    return { board, wall, page: page.total };
  },

  async idle() {
    const page = await openSaver('', { before: timeFrames });
    const callbacksAfter = async (action) => {
      await page.$eval('tile-saver', action);
      await sleep(300);
      await page.evaluate(() => frameTimes.splice(0));
      await sleep(1500);
      return page.evaluate(() => frameTimes.length);
    };
    return {
      playing: await callbacksAfter(() => {}),
      paused: await callbacksAfter((saver) => saver.pause()),
      offScreen: await callbacksAfter(
        (saver) => saver.play() ?? saver.setAttribute('style', 'top: 200%'),
      ),
      exited: await callbacksAfter(
        (saver) =>
          saver.removeAttribute('style') ?? saver.shadowRoot.querySelector('[name=exit]').click(),
      ),
    };
  },

  /** Script milliseconds for each second of show, on an imitated display. */
  async hertz() {
    const totals = { 60: 0, 240: 0 };
    for (const hertz of [60, 240, 240, 60]) {
      const page = await openSaver('?seed=hertz', { before: manualFrames });
      totals[hertz] += await page.evaluate(async (rate) => {
        let total = 0;
        for (let tenth = 0; tenth < 300; tenth += 1) {
          const started = performance.now();
          runFrames(rate / 10, rate);
          total += performance.now() - started;
          await new Promise((resolve) => setTimeout(resolve));
        }
        return total;
      }, hertz);
      await closePages();
    }
    return { at60: rounded(totals[60] / 60), at240: rounded(totals[240] / 60) };
  },

  async memory() {
    const page = await openSaver('?speed=60', {
      before: [manualFrames, watchMemory],
      width: 640,
      height: 360,
    });
    await page.$eval(
      'tile-saver',
      (saver) =>
        Object.assign(window, { played: 0 }) &&
        saver.addEventListener('move', () => window.played++),
    );
    const session = await page.createCDPSession();
    const samples = {};
    for (const moves of [50_000, 250_000, 500_000]) {
      while (await page.evaluate((goal) => runFrames(50, 4.1) ?? window.played < goal, moves));
      await session.send('HeapProfiler.collectGarbage');
      samples[moves] = {
        wasmBytes: await page.evaluate(() => wasmBytes()),
        heapBytes: (await page.metrics()).JSHeapUsedSize,
      };
    }
    return { ...samples, games: (await stateOf(page)).tally.games };
  },
};

try {
  const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(FIGURES);
  for (const name of names) {
    if (!Object.hasOwn(FIGURES, name))
      throw new Error(`the figures are: ${Object.keys(FIGURES).join(', ')}`);
    console.log(name, await FIGURES[name]());
    await closePages();
  }
} finally {
  await browser.close();
}
