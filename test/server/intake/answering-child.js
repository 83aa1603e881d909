process.on('message', ({ id, request: { crash, unreadable } }) =>
  crash && !unreadable ? process.exit(1) : process.send({ id, result: { pid: process.pid, unreadable } }),
);
