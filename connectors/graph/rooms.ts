import type { Room as GraphRoom } from '@microsoft/microsoft-graph-types';
import type { RoomsPort } from '../../core/ports/connector.ts';
import type { Room } from '../../core/reading.ts';
import type { Graph, Page } from './client.ts';

const PAGE = 100;

function toRoom(room: GraphRoom): Room {
  const equipment = {
    video: room.videoDeviceName,
    display: room.displayDeviceName,
    audio: room.audioDeviceName,
    wheelchair: room.isWheelChairAccessible,
  };
  return {
    email: room.emailAddress?.toLowerCase() ?? '',
    name: room.displayName ?? '',
    building: room.building ?? undefined,
    floor: room.floorNumber ?? undefined,
    capacity: room.capacity ?? undefined,
    features: [...Object.entries(equipment).flatMap(([name, has]) => (has ? name : [])), ...(room.tags ?? [])],
  };
}

export function rooms(graph: Graph): RoomsPort {
  return {
    async list() {
      const found: GraphRoom[] = [];
      // This list is paged by counting, and does not always link to its next page.
      for (let more = true; more; ) {
        const page = await graph.get<Page<GraphRoom>>(
          `/places/microsoft.graph.room?$top=${PAGE}&$skip=${found.length}`,
        );
        found.push(...page.value);
        more = page.value.length >= PAGE;
      }
      // A reserved room cannot be booked by invitation.
      return found.filter(({ emailAddress, bookingType }) => emailAddress && bookingType !== 'reserved').map(toRoom);
    },
  };
}
