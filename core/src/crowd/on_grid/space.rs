//! A map as a space: a pose is a unit's top left tile, a port is a direction, and a footprint is a rectangle.

use super::*;

/// The length of a diagonal, which is √2 steps to within 1%, and its time, rounded up.
const DIAGONAL: u32 = 7;
const DIAGONAL_TIME: u32 = 92_682;

impl Pose {
    pub const fn of(tile: Tile) -> Self {
        Self::from_bits(tile.bits())
    }

    pub const fn at(x: u16, y: u16) -> Self {
        Self::of(Tile::new(x, y))
    }

    pub const fn tile(self) -> Tile {
        Tile::from_bits(self.bits())
    }
}

impl Port {
    pub const fn of(direction: Direction) -> Self {
        Self::new(direction as u8)
    }

    pub const fn direction(self) -> Direction {
        Direction::from_index(self.number())
    }

    pub const fn opposite(self) -> Self {
        Self::of(self.direction().opposite())
    }

    const fn is_diagonal(self) -> bool {
        self.direction().is_diagonal()
    }
}

impl Body {
    pub const fn walker(self) -> Walker {
        Walker { class: self.class, size: self.side() }
    }
}

pub const fn area_of(rect: Rect) -> Area {
    [Pose::at(rect.x, rect.y), Pose::at(rect.right(), rect.bottom())]
}

pub const fn rect_of([first, end]: Area) -> Rect {
    let (first, end) = (first.tile(), end.tile());
    Rect::new(first.x, first.y, end.x.wrapping_sub(first.x), end.y.wrapping_sub(first.y))
}

/// How far east and south one pose is of another.
pub const fn offset(from: Pose, to: Pose) -> [i32; 2] {
    [to.tile().x as i32 - from.tile().x as i32, to.tile().y as i32 - from.tile().y as i32]
}

impl Footprint for Rect {
    fn cells(self) -> impl Iterator<Item = Cell> {
        let (mut x, mut y) = (self.x, if self.width == 0 { self.bottom() } else { self.y });
        core::iter::from_fn(move || {
            let cell = (y < self.bottom()).then_some(Pose::at(x, y))?;
            (x, y) = if x + 1 < self.right() { (x + 1, y) } else { (self.x, y + 1) };
            Some(cell)
        })
    }

    fn contains(self, cell: Cell) -> bool {
        (cell.tile().x.wrapping_sub(self.x) < self.width) & (cell.tile().y.wrapping_sub(self.y) < self.height)
    }

    fn overlaps(self, other: Self) -> bool {
        self.x < other.right() && other.x < self.right() && self.y < other.bottom() && other.y < self.bottom()
    }
}

#[derive(Clone, Copy)]
pub struct OnGrid<'m> {
    pub map: Map<'m>,
    pub width: u16,
    pub height: u16,
    /// Whether a small unit's diagonal needs both its corners empty, as a large one's always does.
    pub sweeps: bool,
}

impl Space for OnGrid<'_> {
    type Footprint = Rect;

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn ports(self, pose: Pose, body: Body) -> u8 {
        self.map.moves(pose.tile(), body.walker())
    }

    #[cfg_attr(target_os = "none", inline(never))]
    fn step(self, pose: Pose, port: Port) -> Pose {
        Pose::of(pose.tile().step(port.direction()))
    }

    fn port_to(self, from: Pose, to: Pose) -> Option<Port> {
        from.tile().direction_to(to.tile()).map(Port::of).filter(|&port| self.step(from, port) == to)
    }

    #[inline(always)]
    fn predecessors(self, pose: Pose, body: Body, mut visit: impl FnMut(Pose, Port)) {
        Port::visit(
            self.ports(pose, body),
            #[inline(always)]
            |port| visit(self.step(pose, port), port.opposite()),
        );
    }

    fn neighbours(self, pose: Pose) -> impl Iterator<Item = (Pose, Port)> {
        let around = Port::each(u8::MAX).map(move |port| (self.step(pose, port), port.opposite()));
        around.filter(move |(pose, _)| self.map.contains(pose.tile()))
    }

    fn fits(self, pose: Pose, body: Body) -> bool {
        self.map.fits(pose.tile(), body.walker())
    }

    fn length(self, _: Pose, port: Port) -> u32 {
        if port.is_diagonal() { DIAGONAL } else { STEP }
    }

    fn time(self, _: Pose, port: Port) -> u32 {
        if port.is_diagonal() { DIAGONAL_TIME } else { STEP_TIME }
    }

    fn weight(self, pose: Pose, body: Body) -> u32 {
        // Even ground, which is the usual kind, then takes no call.
        let (map, is_even) = (self.map, self.map.is_uniform(body.class));
        u32::from(if is_even { map.cheapest_weight(body.class) } else { map.weight_under(pose.tile(), body.walker()) })
    }

    fn weights(self, body: Body) -> [u32; 2] {
        [self.map.cheapest_weight(body.class).into(), self.map.dearest_weight(body.class).into()]
    }

    fn estimate(self, from: Pose, to: Pose) -> u32 {
        let [dx, dy] = offset(from, to);
        let (dx, dy) = (dx.unsigned_abs(), dy.unsigned_abs());
        dx.max(dy) * STEP + dx.min(dy) * if self.map.rules().diagonals { DIAGONAL - STEP } else { STEP }
    }

    fn footprint(self, pose: Pose, body: Body) -> Rect {
        Rect::square(pose.tile(), body.side().into())
    }

    fn claim(self, pose: Pose, port: Port, body: Body) -> Rect {
        let end = self.step(pose, port);
        if port.is_diagonal() && !self.is_simple(pose, port, body) {
            let (start, end) = (pose.tile(), end.tile());
            return Rect::square(Tile::new(start.x.min(end.x), start.y.min(end.y)), u16::from(body.side()) + 1);
        }
        self.footprint(end, body)
    }

    fn is_simple(self, _: Pose, port: Port, body: Body) -> bool {
        body.is_small() && !(self.sweeps && port.is_diagonal())
    }

    fn crossing(self, pose: Pose, port: Port) -> Option<[Pose; 2]> {
        let end = port.is_diagonal().then(|| self.step(pose, port).tile())?;
        Some([Pose::at(pose.tile().x, end.y), Pose::at(end.x, pose.tile().y)])
    }

    fn around(self, pose: Pose, body: Body, steps: u16) -> Rect {
        self.footprint(pose, body).grown(steps).intersection(Rect::new(0, 0, self.width, self.height))
    }

    fn area(self, area: Area) -> Rect {
        rect_of(area)
    }

    fn beside(self, area: Area, body: Body) -> Area {
        let (rect, side) = (rect_of(area), u16::from(body.side()));
        let first = Pose::at(rect.x.saturating_sub(side), rect.y.saturating_sub(side));
        [first, Pose::at(self.width.min(rect.right() + 1), self.height.min(rect.bottom() + 1))]
    }

    fn estimate_area(self, pose: Pose, [first, end]: Area) -> u32 {
        let nearest = |place: u16, first: u16, end: u16| place.min(end.saturating_sub(1)).max(first);
        let (tile, first, end) = (pose.tile(), first.tile(), end.tile());
        self.estimate(pose, Pose::at(nearest(tile.x, first.x, end.x), nearest(tile.y, first.y, end.y)))
    }

    fn cell_number(self, cell: Cell) -> usize {
        usize::from(cell.tile().y) * usize::from(self.width) + usize::from(cell.tile().x)
    }

    /// A page is a block of 8 x 8 tiles.
    fn node(self, pose: Pose) -> usize {
        let Tile { x, y } = pose.tile();
        let block = usize::from(y / 8) * usize::from(self.width).div_ceil(8) + usize::from(x / 8);
        block.wrapping_mul(64) | usize::from(y % 8 * 8 + x % 8)
    }

    fn parity(self, pose: Pose) -> u8 {
        (pose.tile().x ^ pose.tile().y) as u8
    }

    /// Which sixteenths of the map's columns the tiles lie in, and of its rows.
    fn zones(self, area: Rect) -> Zones {
        let span = |first: u16, end: u16, side: u16| {
            let band = |place: u16| (u32::from(place) * 16).checked_div(side.into()).unwrap_or(0).min(15);
            (2 << band(end.saturating_sub(1).max(first))) - (1 << band(first))
        };
        span(area.x, area.right(), self.width) | span(area.y, area.bottom(), self.height) << 16
    }

    fn gap(self, one: Pose, body: Body, other: Pose, others_body: Body) -> u32 {
        let (reach, others_reach) = (u16::from(body.side()) - 1, u16::from(others_body.side()) - 1);
        let apart = |one: u16, two: u16| two.saturating_sub(one + reach).max(one.saturating_sub(two + others_reach));
        let (one, other) = (one.tile(), other.tile());
        let (dx, dy) = (u32::from(apart(one.x, other.x)), u32::from(apart(one.y, other.y)));
        dx * dx + dy * dy
    }

    fn slant(self, pose: Pose, port: Port, aim: Pose) -> u32 {
        let ((dx, dy), scale) = (port.direction().offset(), if port.is_diagonal() { 724 } else { 1024 });
        let [x, y] = offset(pose, aim);
        (2048 - (i32::from(dx) * x + i32::from(dy) * y) * scale / (x.abs().max(y.abs()) + 1)) as u32
    }

    /// Rows and columns alternate, so that opposing flows keep apart.
    fn is_against_lane(self, pose: Pose, port: Port) -> bool {
        let (dx, dy) = port.direction().offset();
        (dx == if pose.tile().y & 1 == 0 { 1 } else { -1 }) | (dy == if pose.tile().x & 1 == 0 { -1 } else { 1 })
    }

    fn entrance(self, port: Port) -> usize {
        usize::from(port.number() % 4)
    }

    fn passage(self, pose: Pose, body: Body) -> u8 {
        Some(self.ports(pose, body) & 15).filter(|straight| matches!(straight, 0b0101 | 0b1010)).unwrap_or(0)
    }
}
