/** Something that a plug-in did wrong. The message is Radar's own and holds no user's text, so admins may see it. */
export class PlugInFault extends Error {
  /** `detail` is the plug-in's own word, which may quote mail. */
  constructor(
    message: string,
    readonly detail?: string,
  ) {
    super(message);
  }
}
