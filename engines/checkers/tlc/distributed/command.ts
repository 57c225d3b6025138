/** The command lines of the server and of a worker. */
import { hostname } from 'node:os';
import type { Command, Host } from '../../../host.js';
import { argvOf, hasFlag, withoutFlags, type Flag } from '../../../kit/flags.js';
import { locateJava } from '../../../kit/java.js';
import type { TlaModel } from '../../../languages/tla/model.js';
import { JAVA_NEEDED, jvmOptions, locateJar, PROGRESS } from '../command.js';
import type { Endpoint } from './network.js';

const PACKAGE = 'tlc2.tool.distributed';
const REPORT_EVERY_MS = 10_000;
/** A worker that has had no work for this long asks, once a minute, whether the server is still there. */
const IDLE_SECONDS = 5;

/** The server never says why a worker stopped the search, but Java can log the exception that the worker sent it. */
const LOGGING = `handlers=java.util.logging.ConsoleHandler
java.util.logging.ConsoleHandler.level=FINE
java.util.logging.ConsoleHandler.encoding=UTF-8
sun.rmi.client.call.level=FINE
`;

export interface Launch {
  options: string[];
  mainClass: string;
  args: string[];
}

export function serverLaunch({ root, config }: TlaModel, flags: Flag[], port: number): Launch {
  // The server does not read this setting from the configuration.
  const allowsDeadlock = config.entries.findLast(({ section }) => section === 'CHECK_DEADLOCK')?.text === 'FALSE';
  const deadlock = allowsDeadlock && !hasFlag(flags, '-deadlock') ? ['-deadlock'] : [];
  return {
    options: [`-D${PACKAGE}.TLCServer.port=${port}`, `-D${PACKAGE}.TLCServer.report=${REPORT_EVERY_MS}`],
    mainClass: `${PACKAGE}.TLCServer`,
    // A checkpoint would stall every worker, only to be removed with the workspace.
    args: ['-tool', '-checkpoint', '0', ...deadlock, ...argvOf(withoutFlags(flags, '-config')), `${root.stem}.tla`],
  };
}

export function workerLaunch(server: Endpoint, threads: number | undefined): Launch {
  return {
    options: [
      // A worker finds its own port, which is part of its name, by reflection.
      ...['server', 'transport'].map((name) => `--add-exports=java.rmi/sun.rmi.${name}=ALL-UNNAMED`),
      `-D${PACKAGE}.TLCServer.port=${server.port}`,
      `-D${PACKAGE}.TLCTimerTask.timeout=${IDLE_SECONDS}`,
      ...(threads ? [`-D${PACKAGE}.TLCWorker.threadCount=${threads}`] : []),
    ],
    mainClass: `${PACKAGE}.TLCWorker`,
    args: [server.address],
  };
}

/**
 * Finds the tools at once, and gives the means to run a launch that others reach at `address`. There is no library
 * path: the server hands any file on it to whoever asks, and the model's folder already has a copy of every module.
 */
export function launcher(host: Host, heap: string | undefined): (launch: Launch, address: string) => Command {
  const { workspace } = host;
  const jar = locateJar(host, { distributed: true });
  const java = locateJava(host, JAVA_NEEDED);
  return ({ options, mainClass, args }, address) => ({
    program: java.path,
    args: [
      ...jvmOptions(workspace, heap),
      // Replaces the hosts file above: both programs look up this machine's name, and go by the first name found.
      `-Djdk.net.hosts.file=${workspace.write('own-hosts', `${address} ${address} ${hostname()}\n127.0.0.1 localhost\n`)}`,
      `-Djava.rmi.server.hostname=${address}`,
      `-Djava.util.logging.config.file=${workspace.write('logging.properties', LOGGING)}`,
      ...options,
      '-cp',
      jar.path,
      mainClass,
      ...args,
    ],
    cwd: workspace.folder('model'),
    progress: PROGRESS,
  });
}
