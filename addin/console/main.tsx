import { browserHost } from '../host/browser.ts';
import { mount } from '../shell/mount.tsx';
import { Console } from './console.tsx';

mount(browserHost(), <Console />);
