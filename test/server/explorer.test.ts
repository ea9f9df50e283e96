import { readFileSync } from 'node:fs';
import { api, uniqueName } from '../support/api';
import { describeInBrowser, launchBrowser } from '../support/browser';
import { LINKS, PAPERS } from '../support/smallNetwork';

describeInBrowser('the explorer', () => {
  let browser, page, faults;
  const open = (address) => page.goto(process.env.TEST_URL + address);
  const press = (name) => page.getByRole('button', { name, exact: true }).click();
  const chart = (title) => page.waitForSelector(`svg[aria-label="${title}"]`);
  async function download(name) {
    const [file] = await Promise.all([page.waitForEvent('download'), press(name)]);
    return readFileSync(await file.path(), 'utf8');
  }

  beforeAll(async () => (browser = await launchBrowser()));
  afterAll(() => browser.close());
  beforeEach(async () => {
    [page, faults] = [await browser.newPage(), []];
    page.setDefaultTimeout(120_000);
    page.on('pageerror', (error) => faults.push(error.message));
    page.on(
      'request',
      (request) => request.url().includes(process.env.TEST_URL) || faults.push(request.url()),
    );
  });
  afterEach(async () => {
    await page.close();
    expect(faults).toEqual([]);
  });

  test('from files to a history, with HTML in a title and a name staying text', async () => {
    const name = uniqueName();
    await open('/');
    const files = [PAPERS.replaceAll('Ánne Alpha', '=<i>Ánne</i>'), LINKS];
    await page
      .getByLabel('Drop exports')
      .setInputFiles(
        files.map((text, at) => ({ name: `${at}.csv`, mimeType: 'text/csv', buffer: Buffer.from(text) })),
      );
    await page.getByLabel('Name of the network').fill(name);
    await press('Import');
    await page.getByText('Records read: 5').waitFor();
    await page.getByRole('link', { name }).click();
    await page.getByRole('cell', { name: '<b>Mordants</b>' }).waitFor();

    await page.getByRole('link', { name: 'Authors' }).click();
    await page.getByLabel('Search authors').fill('anne');
    await page.getByRole('button', { name: /Beta/ }).waitFor({ state: 'detached' });
    await page.getByRole('button', { name: /Ánne/ }).press('Enter');
    await chart('h-index history');
    await page.reload();
    await chart('h-index history');
    expect(await page.locator('main b, main i').count()).toBe(0);
    expect(await download('h-index history as CSV')).toMatch(/'=<i>Ánne<\/i>"?,2004,,2/);
    expect(await download('h-index history as SVG')).toMatch(/^<svg.*&lt;i&gt;Ánne/s);

    await page.getByRole('link', { name: 'Open this query in GraphiQL' }).click();
    await page.click('.graphiql-execute-button');
    await page.waitForSelector('.result-window :text("alpha")');
  });

  test.each([
    ['/fit?network=demo', {}, 'Fit', ['In-degree', 'Path length', 'Age']],
    [
      '/regression?network=demo',
      { 'To year': '2003', Quantiles: '0.8' },
      'Fit',
      ['Mass points', 'Being little cited', 'intercept'],
    ],
    ['/visibility', { Years: '4', Replicates: '2' }, 'Run', ['UNI, 5 references', 'DBPREF B, 20 references']],
    [
      '/study',
      { 'Sample sizes': '300', Replicates: '3' },
      'Run',
      ['Prediction error', "Width of x2's interval"],
    ],
  ])(
    '%s runs its job and draws the figures, on a narrow screen too',
    async (address, fields, action, titles) => {
      await page.setViewportSize({ width: 375, height: 700 });
      await open(address);
      for (const [label, value] of Object.entries(fields))
        await page.getByLabel(label, { exact: true }).fill(value);
      await press(action);
      for (const title of titles) await chart(title);
      expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(375);
    },
  );

  test("the server's refusal is shown", async () => {
    await open('/regression?network=demo');
    await page.getByLabel('Quantiles').fill('1.5');
    await press('Fit');
    expect(await page.getByRole('alert').textContent()).toContain('between 0 and 1');
  });

  test('a running job can be cancelled from the list', async () => {
    const name = uniqueName();
    await api.startJob('simulateNetwork', { name, visibility: { years: 400, references: 20 } }, 'name', 0);
    await open('/jobs');
    const row = page.getByRole('row').filter({ hasText: name });
    await row.getByRole('button', { name: 'Cancel' }).click();
    await row.getByText('Cancelled').waitFor();
    expect(await api.network(name, 'name')).toBeNull();
  });

  test("a regression's result outlives its network", async () => {
    const network = uniqueName();
    await api.startJob('simulateNetwork', { name: network, visibility: { years: 3 } }, 'name');
    const input = { network, covariates: [], hurdles: [null], quantiles: [0.8] };
    const { id } = await api.startJob('startQuantileRegression', input, 'response');
    await api.ask('mutation ($network: String!) { deleteNetwork(name: $network) }', { network });
    await open(`/regression?network=${network}&job=${id}`);
    await chart('Mass points');
    await page.getByLabel('Covariates').getByText('Choose a network').waitFor();
  });

  test('a view without its network says what to do', async () => {
    await open('/authors?network=gone');
    expect(await page.getByText('There is no network named gone').textContent()).toContain(
      'Choose a network',
    );
  });
});
