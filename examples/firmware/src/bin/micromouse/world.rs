//! The simulated maze, sensors and motors. A real mouse replaces this file.

use giveway::grid::maze::{Heading, Pose, Turn};
use giveway::{Rect, Tile};
use giveway_firmware::{Fault, ensure};

pub const START: Pose = Pose::new(Tile::new(0, 15), Heading::North);
pub const CENTRE: Rect = Rect::new(7, 7, 2, 2);

// How long the motors take over a cell, a quarter turn and a half turn.
pub const FORWARD: u8 = 2;
pub const TURN: u8 = 3;
pub const TURN_BACK: u8 = 5;

/// What Dijkstra's algorithm finds over every pose of the whole maze. The route with the fewest cells is slower.
pub const BEST_TIME: u16 = 167;

const TIME_LIMIT: u16 = 20_000;

/// Cells are at odd rows and columns, with their walls between them.
const PICTURE: [&[u8; 33]; 33] = [
    b"#################################",
    b"#             #   #             #",
    b"# ####### ### # # # ########### #",
    b"#               # #   #         #",
    b"# ############# # ### # ##### # #",
    b"#   #         #     # # #       #",
    b"### # # ##### # # ### # # ### # #",
    b"# # # #     # #       #   #   # #",
    b"# # # # ### # # ######### ##### #",
    b"# # # # #     # #             # #",
    b"# # # # # # # # # ##### # ### # #",
    b"# # # # # # # # # #   # # # # # #",
    b"# # # # # # # # # # # # # # # # #",
    b"#   # # # # # #   # # # #   # # #",
    b"##### # # ### ##### ### ### # # #",
    b"#     # #   # #         #   # # #",
    b"# ##### ### # #   # ##### ### # #",
    b"# #   #   #   #   # #       # # #",
    b"# # # ### ######### ######### # #",
    b"# # #   # #   #               # #",
    b"# # # # # # # ### ############# #",
    b"# #   # # # #                   #",
    b"# ### # # # ################### #",
    b"# #   # # #         #       # # #",
    b"# # ### # ### ##### # # ### # # #",
    b"# #   # #   # #     # #   #   # #",
    b"# ### # ### # # ### # # # # # # #",
    b"# # # #   # # # #     # #     # #",
    b"# # # # # # # # ####### # ##### #",
    b"# # # # # # # #         #       #",
    b"# # # # ### ### # ####### #######",
    b"# #   #                         #",
    b"#################################",
];

/// The picture at a bit a character, without its last row and column.
static WALLS: [u32; 32] = {
    let (mut rows, mut place) = ([0; 32], 0);
    while place < 32 * 32 {
        rows[place / 32] |= ((PICTURE[place / 32][place % 32] == b'#') as u32) << (place % 32);
        place += 1;
    }
    rows
};

/// Where the mouse really is.
pub struct Body {
    pose: Pose,
    time: u16,
}

impl Body {
    pub const NEW: Self = Self { pose: START, time: 0 };

    pub fn pose(&self) -> Pose {
        self.pose
    }

    /// How long the motors have run.
    pub fn time(&self) -> u16 {
        self.time
    }

    /// Whether there is a wall to the left, in front and to the right.
    pub fn sense(&self) -> [bool; 3] {
        [self.has_wall(Turn::Left), self.has_wall(Turn::Straight), self.has_wall(Turn::Right)]
    }

    /// Turns on the spot, then drives straight on.
    pub fn drive(&mut self, turn: Turn, cells: u8) -> Result<(), Fault> {
        self.pose.heading = self.pose.heading.turned(turn);
        self.time += u16::from(match turn {
            Turn::Straight => 0,
            Turn::Left | Turn::Right => TURN,
            Turn::Back => TURN_BACK,
        });
        for _ in 0..cells {
            ensure(!self.has_wall(Turn::Straight), Fault::Crashed)?;
            self.pose = self.pose.step(self.pose.heading);
            self.time += u16::from(FORWARD);
        }
        ensure(self.time < TIME_LIMIT, Fault::TimedOut)
    }

    fn has_wall(&self, side: Turn) -> bool {
        let Pose { cell, heading } = self.pose;
        let Tile { x, y } = Tile::new(2 * cell.x + 1, 2 * cell.y + 1).step(heading.turned(side).direction());
        WALLS.get(usize::from(y)).and_then(|row| row.checked_shr(x.into())).is_none_or(|row| row & 1 != 0)
    }
}
