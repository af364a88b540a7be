// Films the tree for the README, and takes the pictures of the wall and of the hosts' preview:
// `cargo xtask animation`.
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import gifenc from 'gifenc';
import { PNG } from 'pngjs';
import { fileUrl, launch, manualFrames, open, ROOT, stateOf } from './harness.js';

const QUERY = '?seed=readme&from=1024';
const WALL_QUERY = '?view=wall&theme=black&clock=on&seed=readme&from=2048&pace=steady';
const SIZE = { width: 960, height: 540 };
const HERTZ = 20;
const FRAMES_BEFORE = 14;
const FRAMES_AFTER = 20;
const MOST_BYTES = 1_500_000;

async function openShow(browser, query = QUERY, size = SIZE) {
  const page = await open(browser, fileUrl('www/index.html', query), {
    ...size,
    before: manualFrames,
  });
  await page.evaluate(() => document.querySelector('#hint').remove());
  return page;
}

/** The frame on which the first tree begins that has four moves, and a new tile for its reason. */
function findMoment(page) {
  return page.$eval(
    'tile-saver',
    (saver, hertz) => {
      for (let [frame, began] = [1, 0]; frame < 3600 * hertz; frame += 1) {
        runFrames(1, hertz);
        if (!saver.state.moment) began = frame + 1;
        const { scene, caption, directions } = saver.state;
        const hasFour = Object.values(directions).every(({ status }) => status !== 'blocked');
        if (scene === 'tree' && hasFour && /a new \d/.test(caption)) return began;
      }
      throw new Error('an hour of this seed has no such tree');
    },
    HERTZ,
  );
}

async function film(page, firstFrame) {
  await page.evaluate((count, hertz) => runFrames(count, hertz), firstFrame, HERTZ);
  const frames = [];
  let sentenceFrames = 0;
  for (let left = FRAMES_AFTER; left > 0; ) {
    const png = Buffer.from(await page.screenshot());
    frames.push(PNG.sync.read(png).data);
    const { moment, caption } = await stateOf(page);
    if (/a new \d/.test(caption) && ++sentenceFrames === 2)
      writeFileSync(path.join(ROOT, 'docs/screenshot.png'), png);
    if (!moment && frames.length > FRAMES_BEFORE + 1) left -= 1;
    await page.evaluate((hertz) => runFrames(1, hertz), HERTZ);
  }
  return frames;
}

/** Each frame holds only the pixels that changed; the rest are transparent. */
function asGif(frames) {
  const samples = Buffer.concat(frames.filter((_, index) => index % 12 === 0));
  const palette = gifenc.quantize(new Uint8Array(samples), 255);
  const [gif, unchanged] = [gifenc.GIFEncoder(), palette.length];
  let before;
  for (const frame of frames) {
    const now = gifenc.applyPalette(new Uint8Array(frame), palette);
    const changes = now.map((colour, at) => (colour === before?.[at] ? unchanged : colour));
    gif.writeFrame(changes, SIZE.width, SIZE.height, {
      palette: before ? undefined : [...palette, [0, 0, 0]],
      delay: 1000 / HERTZ,
      transparent: true,
      transparentIndex: unchanged,
      dispose: 1,
    });
    before = now;
  }
  gif.finish();
  return gif.bytes();
}

const browser = await launch();
try {
  const start = (await findMoment(await openShow(browser))) - FRAMES_BEFORE;
  const gif = asGif(await film(await openShow(browser), start));
  if (gif.length > MOST_BYTES) throw new Error(`the animation takes ${gif.length} bytes`);
  writeFileSync(path.join(ROOT, 'docs/moment.gif'), gif);
  const wall = await openShow(browser, WALL_QUERY, { width: 1280, height: 720 });
  await wall.evaluate(() => runFrames(3600));
  writeFileSync(path.join(ROOT, 'docs/wall.png'), await wall.screenshot());
  console.log(`Wrote docs/moment.gif, ${gif.length} bytes, docs/screenshot.png and docs/wall.png.`);
} finally {
  await browser.close();
}
