// Installs the Python SDK's wheel outside the checkout, and runs one MODULE of its tests there.
import { buildWheel, install, unittest } from '../../../../agent-image/e2e/support/python-sdk.js';

const python = await install(await buildWheel());
console.log(`passed: ${await unittest(python, process.env.MODULE, process.env)}`);
