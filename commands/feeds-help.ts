import { paragraph, type Span } from '../src/core/message.js';
import { platformEntry } from '../src/platforms/registry.js';
import { bullets, command, optionSpecs, usage } from './support/command.js';

export const help = command('feeds help', 'help', {
  options: [],
  run(_values, { commands, words, audience: { language, ref } }) {
    const line = (name: string, description: string): Span[] => [
      { text: name, code: true },
      { text: ` ${description}` },
    ];
    const options = optionSpecs(({ only = ref.platform }) => only === ref.platform);
    const { namesSubject, separator } = platformEntry(ref.platform).notation.command;
    const url = `${namesSubject ? `url${separator}` : ''}github.com/nodejs/node`;
    const example = `/subscribe ${url} filter${separator}security OR cve -rc every${separator}2m`;
    const blocks = [
      paragraph(words.help.intro),
      bullets(commands.map((one) => line(usage(one), one.description[language]))),
      paragraph(words.help.options),
      bullets(options.map((one) => line(one.name, one.description[language]))),
      paragraph(words.help.queries),
      paragraph(words.help.example(example)),
    ];
    return Promise.resolve({ blocks });
  },
});
