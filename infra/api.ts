import { functions } from './functions.ts';
import { gateway } from './gateway.ts';

gateway.route('$default', functions.api, { name: 'All' });
