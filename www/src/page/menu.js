// index.html's menu. Its choices are only a draft until Start, apart from a preview of the colours.
// It asks before it drops anything that a person has entered or played.
import { SETTINGS } from '#built/settings.js';
import { RUN } from '../element/internals.js';
import { find, setAttribute } from './dom.js';
import { fieldsFor } from './fields.js';
import { OwnBoard } from './own-board.js';

/** @import { TileSaverElement } from '../../tilesaver.d.ts' */
/** @typedef {Map<string, string | null>} Changes By setting; `null` removes one. */

const OFFERED = [
  'view',
  'speed',
  'pace',
  'depth',
  'player',
  'game',
  'theme',
  'accent',
  'background',
  'clock',
];
/** The settings that the show takes on while they are being chosen. */
const PREVIEWED = ['theme', 'accent', 'background'];

/** The menu's dialog, and the draft of the viewer's choices. */
export class Menu {
  #dialog = find('#menu');
  #saver;
  #onClose;
  #ownBoard;
  /** @type {Changes} */
  #draft = new Map();
  /** @type {Changes} The attributes as they were before any preview. */
  #before = new Map();
  /** @type {(() => void) | undefined} What the open question would do, if the viewer agrees. */
  #pending;
  #newSession = Object.assign(document.createElement('p'), { id: 'new-session' });

  /**
   * @param {TileSaverElement} saver
   * @param {(changes?: Changes) => void} onClose Gets no changes if the menu was cancelled.
   */
  constructor(saver, onClose) {
    this.#saver = saver;
    this.#onClose = onClose;
    this.#ownBoard = new OwnBoard(saver);
    // Clicks, not a form's submit, which a sandboxed frame blocks.
    find('#start').addEventListener('click', () => this.#start());
    find('#ask').addEventListener('click', () => this.#start(true));
    for (const id of ['#back', '#keep']) find(id).addEventListener('click', () => this.cancel());
    // The second click of a double one was meant for the button that raised the question.
    find('#drop').addEventListener('click', ({ detail }) => detail > 1 || this.#pending?.());
    this.#dialog.addEventListener('keydown', (event) => {
      const { key, target } = event;
      if (key !== 'Enter' || !(target instanceof HTMLInputElement) || target.type === 'color')
        return;
      // The show must not take this key for its own.
      event.preventDefault();
      // Typed text reaches the draft when its field is left.
      target.blur();
      this.#start(this.#ownBoard.element.contains(target));
    });
  }

  get isOpen() {
    return !this.#dialog.hidden;
  }

  /** @returns {boolean} Whether a person has played in the game, or has entered a position. */
  get hasWork() {
    return this.#hasPlayed || (this.isOpen && this.#ownBoard.isEntered);
  }

  /** @returns {boolean} */
  get #hasPlayed() {
    return Boolean(Reflect.get(this.#saver, RUN)?.playState?.hasPlayed);
  }

  /** Opens the menu at its top, with the show's settings and its position. */
  open() {
    const { state } = this.#saver;
    const attributes = SETTINGS.map(
      ({ name }) => /** @type {const} */ ([name, this.#saver.getAttribute(name)]),
    );
    [this.#draft, this.#before] = [new Map(), new Map(attributes)];
    // While the engine is on its way, there are only the attributes.
    const settings = { ...Object.fromEntries(attributes), ...state?.settings };
    find('#fields').replaceChildren(
      ...fieldsFor(OFFERED, settings, (name, value) => this.#change(name, value)),
    );
    this.#newSession.textContent = '';
    find('[name=game]').parentElement?.after(this.#newSession);
    /** @type {HTMLOptionElement} */
    const learned = find('[name=player] [value=learned]');
    if (state?.player === 'heuristic' && learned.selected) learned.text = 'learned (not loaded)';
    else if ('noNetworks' in document.documentElement.dataset && !learned.selected)
      learned.remove();
    this.#ownBoard.reset(state);
    this.#setOpen(true);
    this.#showQuestion();
    find('#scroller').scrollTop = 0;
  }

  /** Goes back one step: from a question to the menu, or from the menu to the show as it was. */
  cancel() {
    if (this.#pending) this.#showQuestion();
    else if (this.#ownBoard.isEntered)
      this.#showQuestion('Going back drops the board that you entered.', () => this.#close());
    else this.#close();
  }

  /**
   * Puts a choice into the draft.
   * @param {string} name
   * @param {string} value
   */
  #change(name, value) {
    this.#draft.set(name, value);
    if (PREVIEWED.includes(name)) this.#saver.setAttribute(name, value);
    if (name !== 'game') return;
    this.#ownBoard.chooseGame(value);
    this.#newSession.textContent =
      value === this.#saver.game ? '' : 'Another game ends this session, and starts a new one.';
  }

  /**
   * Closes the menu with the draft, once the viewer has agreed to what that ends.
   * @param {boolean} asksAboutBoard Whether the show is to open paused on the menu's position.
   */
  #start(asksAboutBoard = this.#ownBoard.isEntered) {
    const question = asksAboutBoard ? this.#ownBoard.question() : [];
    if (!question) return;
    const { game, board, state } = this.#saver;
    const changes = new Map([...this.#draft, ...question]);
    const isNewGame = (changes.get('game') ?? game) !== game;
    // A board of the other game would only give a warning.
    const dropsBoard = !asksAboutBoard && (isNewGame || this.#ownBoard.isEmpty);
    if (dropsBoard) changes.set('board', null).set('next', null);
    const isNewSession = asksAboutBoard || isNewGame || (dropsBoard && board);
    const loss = this.#hasPlayed ? 'the game that you played' : state?.tally.games && 'the tally';
    if (isNewSession && loss)
      this.#showQuestion(`This starts a new session, and drops ${loss}.`, () =>
        this.#close(changes),
      );
    else this.#close(changes);
  }

  /**
   * Asks in the menu's place, since a frame may not call `confirm`. With no question, the menu is
   * shown again.
   * @param {string} [loss] A sentence that says what would be lost.
   * @param {() => void} [action]
   */
  #showQuestion(loss = '', action = undefined) {
    this.#pending = action;
    find('#loss').textContent = loss;
    [find('#question').hidden, find('#choices').hidden] = [!action, Boolean(action)];
    find(action ? '#keep' : '#start').focus();
  }

  /**
   * Closes the menu, undoes the preview of the colours, and hands on the changes.
   * @param {Changes} [changes]
   */
  #close(changes) {
    for (const name of PREVIEWED) setAttribute(this.#saver, name, this.#before.get(name));
    this.#setOpen(false);
    this.#onClose(changes);
  }

  /** @param {boolean} isOpen */
  #setOpen(isOpen) {
    this.#dialog.hidden = !isOpen;
    this.#saver.toggleAttribute('inert', isOpen);
  }
}
