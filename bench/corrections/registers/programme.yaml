sessions:
  - { id: S1, title: Soil Sensors at Scale, speaker: Lucia Ferraro, room: Aula, level: Beginner }
  - { id: S2, title: Rethinking Battery Recycling, speaker: Owen Pryce, room: Room 12, level: Advanced }
  - { id: S3, title: Water Markets in Practice, speaker: Amara Diallo, room: Room 14, level: Intermediate }
  - { id: S4, title: Grid Stability Workshop, speaker: Henrik Solberg, room: Studio, level: Advanced }
  - { id: S5, title: Mapping Costal Erosion, speaker: Grace Whitfield, room: Room 12, level: Beginner }
