// The child process of `startCappedServer`.
import { startSealedServer } from '../../support/sealed-server.ts';

const { credentials } = await startSealedServer({ folder: process.argv[2] });
process.on('disconnect', () => process.exit());
process.send?.(credentials);
