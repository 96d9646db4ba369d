import { optionsFromEnvironment } from './options.ts';
import { StartError } from './start-error.ts';
import { startServer } from './start-server.ts';
import { welcome } from './welcome.ts';

// The notice is about SDK releases later than the one in the lock file, so a user can do nothing with it.
process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED = 'true';

try {
  const server = await startServer(optionsFromEnvironment(process.env));
  // Not `once`: npm passes on the Ctrl-C that the terminal has already sent, and the second must not kill.
  const signalled = new Promise((resolve) => process.on('SIGINT', resolve).on('SIGTERM', resolve));
  console.log(welcome(server, await server.signInLink()));
  await signalled;
  await server.stop();
  console.log('Throughline has stopped.');
  // A call to a receiver that never answers would keep the process alive.
  process.exit(0);
} catch (error) {
  console.error(error instanceof StartError ? error.message : error);
  process.exit(1);
}
