process.on('message', ({ id, request }) =>
  request.crash ? process.exit(1) : process.send({ id, result: { pid: process.pid } }),
);
