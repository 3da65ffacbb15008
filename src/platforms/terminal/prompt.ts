import {
  clearScreenDown,
  createInterface,
  cursorTo,
  moveCursor,
  type CompleterResult,
  type Interface,
} from 'node:readline';
import type { Readable, Writable } from 'node:stream';

const PROMPT = '> ';
export const HISTORY_SIZE = 500;

interface PromptSettings {
  input: Readable;
  output: Writable;
  /** Oldest first. */
  history: string[];
  complete(line: string): Promise<CompleterResult>;
}

/** The line being typed on a TTY. It stays below whatever else is written. */
export class Prompt {
  readonly reader: Interface;
  private readonly output: Writable;
  private isClosed = false;

  constructor(settings: PromptSettings) {
    const { input, output, history } = settings;
    this.output = output;
    this.reader = createInterface({
      input,
      output,
      prompt: '',
      history: history.toReversed(),
      historySize: HISTORY_SIZE,
      removeHistoryDuplicates: true,
      completer: (line: string, done: (error: null, result: CompleterResult) => void) =>
        void settings.complete(line).then((result) => done(null, result)),
    });
    this.reader.on('line', () => this.reader.setPrompt(''));
    this.reader.on('SIGINT', () => this.reader.close());
    this.reader.on('close', () => {
      this.isClosed = true;
      if (this.reader.getCursorPos().cols > 0) output.write('\n');
    });
  }

  show(): void {
    this.above(() => this.reader.setPrompt(PROMPT));
  }

  /** Takes the line off the screen while `write` prints whole lines, and draws it again below them. */
  above(write: () => void): void {
    if (this.isClosed) {
      write();
      return;
    }
    moveCursor(this.output, 0, -this.reader.getCursorPos().rows);
    cursorTo(this.output, 0);
    clearScreenDown(this.output);
    const { rows } = this.reader.getCursorPos();
    write();
    // Before it draws a wrapped line, readline goes up to where that began.
    this.output.write('\n'.repeat(rows));
    this.reader.prompt(true);
  }
}
