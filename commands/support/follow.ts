export { follow } from '../../src/relay/subscribe.js';
