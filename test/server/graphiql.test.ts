import { describeInBrowser, launchBrowser } from '../support/browser';

describeInBrowser('GraphiQL', () => {
  let browser;
  beforeAll(async () => (browser = await launchBrowser()));
  afterAll(() => browser.close());

  test('runs its opening query, with nothing from another host', async () => {
    const page = await browser.newPage();
    const origins = new Set();
    page.on('request', (request) => origins.add(new URL(request.url()).origin));
    await page.goto(`${process.env.TEST_URL}/graphql`);
    await page.click('.graphiql-execute-button');
    await page.waitForSelector('.result-window :text("hIndexHistory")');
    expect(await page.textContent('.result-window')).toContain('SIMULATED');
    expect([...origins]).toEqual([process.env.TEST_URL]);
  });
});
