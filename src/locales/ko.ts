import { en, type Catalogue } from './en.js';

export const ko: Catalogue = en;
