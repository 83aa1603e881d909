// Loaded into a measured process, to tell the benchmark what the whole process used, its worker threads included.
import { writeSync } from 'node:fs';
import { isMainThread } from 'node:worker_threads';

// A server's reading process inherits this module, and has its channel to the server at that number.
if (isMainThread && !process.send) process.on('exit', () => writeSync(3, JSON.stringify(process.resourceUsage())));
