import { paragraph, type Span } from '../src/core/message.js';
import { bullets, command, usage } from './support/command.js';
import { OPTION_SPECS } from './support/options.js';

export const help = command('feeds help', 'help', {
  options: [],
  run(_values, { commands, words, audience: { language, ref } }) {
    const line = (name: string, description: string): Span[] => [
      { text: name, code: true },
      { text: ` ${description}` },
    ];
    const options = OPTION_SPECS.filter(({ only = ref.platform }) => only === ref.platform);
    const example =
      ref.platform === 'discord'
        ? '/subscribe url:github.com/nodejs/node filter:security OR cve -rc every:2m'
        : '/subscribe github.com/nodejs/node filter=security OR cve -rc every=2m';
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
