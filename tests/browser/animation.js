// Films a real moment for the README, and takes the hosts' preview: `cargo xtask animation`.
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import gifenc from 'gifenc';
import { PNG } from 'pngjs';
import { fileUrl, launch, manualFrames, open, ROOT, stateOf } from './harness.js';

const QUERY = '?seed=readme&from=1024';
const SIZE = { width: 960, height: 540 };
const HERTZ = 20;
const FRAMES_BEFORE = 24;
const FRAMES_AFTER = 30;
const MOST_BYTES = 1_000_000;

async function openShow(browser) {
  const page = await open(browser, fileUrl('www/index.html', QUERY), {
    ...SIZE,
    before: manualFrames,
  });
  await page.evaluate(() => document.querySelector('#hint').remove());
  return page;
}

/** The frame on which the first decision begins whose reason is a new tile in the corner. */
function findMoment(page) {
  return page.$eval(
    'tile-saver',
    (saver, hertz) => {
      for (let [frame, began] = [1, 0]; ; frame += 1) {
        runFrames(1, hertz);
        if (!saver.state.moment) began = frame + 1;
        if (/could shut/.test(saver.state.caption)) return began;
      }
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
    if (/could shut/.test(caption) && ++sentenceFrames === HERTZ)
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
  console.log(`Wrote docs/moment.gif, ${gif.length} bytes, and docs/screenshot.png.`);
} finally {
  await browser.close();
}
