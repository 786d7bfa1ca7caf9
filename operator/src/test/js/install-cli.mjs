// Installs the packed command line into the empty folder PREFIX, and prints the folder with its programs.
import { installCommandLine } from '../../../../agent-image/e2e/support/packed.js';

console.log(await installCommandLine(process.env.PREFIX));
