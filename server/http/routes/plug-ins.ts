import type { plugInRoutes, specialistRoutes } from '../../../core/api/plug-ins.ts';
import { installPlugIn, listPlugIns, previewPlugIn, removePlugIn } from '../../plugin-host/install.ts';
import { listSpecialists, pickSpecialist, switchSpecialist } from '../../tasks/switches.ts';
import { done, type Handlers } from '../handler.ts';

export const specialistHandlers: Handlers<typeof specialistRoutes> = {
  'GET /specialists': (_, space) => listSpecialists(space),
  'PUT /specialists/:id': ({ id, body }, space) => space.write((tx) => switchSpecialist(tx, id, body)).then(done),
  'PUT /task-types/:id/specialist': ({ id, body }, space) =>
    space.write((tx) => pickSpecialist(tx, id, body.name)).then(done),
};

export const plugInHandlers: Handlers<typeof plugInRoutes> = {
  'GET /admin/plug-ins': async (_, admin) => ({ plugIns: await listPlugIns(admin) }),
  'POST /admin/plug-ins/preview': ({ body }, admin) => previewPlugIn(admin, body.source),
  'POST /admin/plug-ins': ({ body }, admin) => installPlugIn(admin, body.source, body.grant),
  'DELETE /admin/plug-ins/:id': ({ id }, admin) => removePlugIn(admin, id).then(done),
};
