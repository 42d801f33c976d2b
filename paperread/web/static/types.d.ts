// Types that only the scripts use. What the server takes and gives is in routes.d.ts.

type Box = { x0: number; top: number; x1: number; bottom: number };
type Point = { page: number; x: number; y: number };
type Child = Node | string | null | undefined | false;
