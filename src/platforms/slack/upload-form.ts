import { randomUUID } from 'node:crypto';
import type { InputBlock, ModalView } from '@slack/web-api';
import type { UploadPrompt } from '../../core/chat.js';
import { MINUTE_MS } from '../../core/time.js';
import type { Api } from './api.js';
import { downloadFile, type SlackFile } from './files.js';
import { MAX_LABEL_LENGTH, MAX_TITLE_LENGTH } from './form.js';
import { plainText } from './rich-text.js';

const PATIENCE_MS = 15 * MINUTE_MS;

/** What was entered, by block id and action id. */
export type FormValues = Partial<
  Record<string, Partial<Record<string, { value?: string | null; files?: SlackFile[] }>>>
>;

function form(id: string, { title, textLabel, fileLabel, submit }: UploadPrompt): ModalView {
  const input = (name: string, label: string, element: InputBlock['element']): InputBlock => ({
    type: 'input',
    block_id: name,
    optional: true,
    label: plainText(label, MAX_LABEL_LENGTH),
    element: { ...element, action_id: name },
  });
  return {
    type: 'modal',
    callback_id: id,
    notify_on_close: true,
    title: plainText(title, MAX_TITLE_LENGTH),
    submit: plainText(submit, MAX_TITLE_LENGTH),
    blocks: [
      input('text', textLabel, { type: 'plain_text_input', multiline: true }),
      input('file', fileLabel, { type: 'file_input', max_files: 1 }),
    ],
  };
}

/** The modals that ask for a file or pasted text, and the commands that wait for them. */
export class UploadForms {
  private readonly waiting = new Map<string, (values?: FormValues) => void>();

  constructor(private readonly api: Api) {}

  async ask(triggerId: string, prompt: UploadPrompt): Promise<Uint8Array | undefined> {
    const id = randomUUID();
    const entered = new Promise<FormValues | undefined>((resolve) => this.waiting.set(id, resolve));
    const timer = setTimeout(() => this.settle(id), PATIENCE_MS).unref();
    const opened = await this.api.call((client) =>
      client.views.open({ trigger_id: triggerId, view: form(id, prompt) }),
    );
    if (opened.kind !== 'ok') {
      this.api.log.warn({ reason: opened.reason }, 'Slack did not open the upload form');
      this.settle(id);
    }
    const values = await entered;
    clearTimeout(timer);
    const [file] = values?.file?.file?.files ?? [];
    if (file) {
      const download = await downloadFile(this.api, file);
      if (download.kind === 'ok') return download.value;
      throw new Error(`Could not download a file from Slack: ${download.reason}`);
    }
    const text = values?.text?.text?.value;
    return text?.trim() ? Buffer.from(text) : undefined;
  }

  /** Without `values`, the form was closed. */
  settle(id: string, values?: FormValues): void {
    this.waiting.get(id)?.(values);
    this.waiting.delete(id);
  }

  abandonAll(): void {
    for (const id of this.waiting.keys()) this.settle(id);
  }
}
