export const LANGUAGES = ['en', 'de', 'ja', 'ko'] as const;
export type Language = (typeof LANGUAGES)[number];
export type Localized = Record<Language, string>;
