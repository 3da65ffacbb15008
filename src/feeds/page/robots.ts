import robotsModule from 'robots-parser';

/** The package is CommonJS, and its types declare a default export that it does not have. */
const robotsParser = robotsModule as unknown as typeof robotsModule.default;

const AGENT = 'Feedhorn';

export function robotsUrl(pageUrl: string): string {
  return `${new URL(pageUrl).origin}/robots.txt`;
}

/** Whether the site's robots.txt lets Feedhorn read the page. */
export function robotsAllow(robotsText: string, pageUrl: string): boolean {
  return !robotsParser(robotsUrl(pageUrl), robotsText).isDisallowed(pageUrl, AGENT);
}
