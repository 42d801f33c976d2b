// Types that only the scripts use. What the server takes and gives is in routes.d.ts.

type Box = { x0: number; top: number; x1: number; bottom: number };
type Stretch = { start: number; end: number };
type Child = Node | string | null | undefined | false;

/** A spot of the server's, or a use of a term, which has no id. */
type Spot = Omit<Api.Spot, "id"> & { id: number | null; isRepeat?: boolean };
