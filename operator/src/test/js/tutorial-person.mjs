#!/usr/bin/env node
// The reader of the tutorial, as the program in BROWSER: opens the file that it is given, signs in and presses Done.
import { pathToFileURL } from 'node:url';
import { launchPerson, openViewer } from '../../../../agent-image/e2e/support/person.js';

const person = await launchPerson();
try {
  const viewer = await openViewer(person, pathToFileURL(process.argv[2]).href, {
    viewport: { width: 1500, height: 1100 },
  });
  await viewer.sees('Sign in to sample-site');
  await viewer.click({ x: 5, y: 5 });
  // Past the header's link, to the first field.
  await viewer.button('Tab').click();
  await viewer.button('Tab').click();
  await viewer.page.keyboard.type('ada');
  await viewer.button('Tab').click();
  await viewer.page.keyboard.type('open-sesame-42\n');
  await viewer.button('Done').click();
  await viewer.button('Done').waitFor({ state: 'detached' });
} finally {
  await person.close();
}
