/** Installs the pin given as JSON, in a process of its own: certificates and proxies are settings of a process. */
import { installPin, LIMITS } from '../../install/install.js';

const { pin, limits, ...installer } = JSON.parse(process.argv[2]);
const outcome = await installPin(pin, {
  platform: 'linux-x64',
  ...installer,
  limits: { ...LIMITS, backOffMs: 1, ...limits },
});
console.log(JSON.stringify(outcome));
