// Full-width expectimax for 2048, in the same integer arithmetic as the CPU's search.
//
// `search_subtree` gives each afterstate near the root to one workgroup, and `reduce` combines the
// workgroups' results into a value for each root move.
//
// A board is two words of eight 4-bit cells, and a board of all zeros stands for a blocked move.
// Values are relative to that of a lost game, so 0 means lost and no sum is negative. A board and
// its transpose have the same value, so a board that was slid along its columns is left transposed.

alias Board = vec2<u32>;

// The number of plies, from 0 to 3, that a workgroup searches below its afterstate.
override PLIES: u32;
// Whether a workgroup's afterstate is two plies below the root, instead of one.
override IS_SPLIT: bool;

const THREADS = 128u;
// The most spawns that can follow an afterstate: a 2 or a 4 in each of 15 empty cells.
const MOST_SPAWNS = 30u;

// Lookup tables, indexed by a packed row.
struct Tables {
    // `x` has the row slid left in its low half, and slid right in its high half. `y` and `z` have
    // the values of those two rows.
    slid: array<vec4<u32>, 65536>,
    values: array<u32, 65536>,
}

// The result of searching an afterstate: its value, and the number of slides that were tried.
struct Found {
    value: u32,
    slides: u32,
}

@group(0) @binding(0) var<storage, read> tables: Tables;
@group(0) @binding(1) var<storage, read> roots: array<Board>;
@group(0) @binding(2) var<storage, read_write> subtrees: array<Found>;
@group(0) @binding(3) var<storage, read_write> moves: array<Found>;
@group(0) @binding(4) var<uniform> first_subtree: u32;

// The number of slides that this thread has tried.
var<private> slides: u32;

// Whether this is a real board, and not the stand-in for a blocked move.
fn is_live(board: Board) -> bool {
    return (board.x | board.y) != 0u;
}

fn transposed(board: Board) -> Board {
    let cells = (board ^ (board >> vec2(12u))) & vec2(0xf0f0u);
    let half = board ^ cells ^ (cells << vec2(12u));
    let blocks = ((half.x >> 8u) ^ half.y) & 0x00ff00ffu;
    return half ^ Board(blocks << 8u, blocks);
}

fn rows(board: Board) -> vec4<u32> {
    return vec4(board.x & 0xffffu, board.x >> 16u, board.y & 0xffffu, board.y >> 16u);
}

fn from_rows(four: vec4<u32>) -> Board {
    return four.xz | (four.yw << vec2(16u));
}

fn rows_value(board: Board) -> u32 {
    let row = rows(board);
    return tables.values[row.x] + tables.values[row.y] + tables.values[row.z] + tables.values[row.w];
}

// The heuristic value of a board, or 0 for a blocked move.
fn evaluate(board: Board) -> u32 {
    return select(0u, rows_value(board) + rows_value(transposed(board)) + 1u, is_live(board));
}

// The afterstate of a move, or all zeros if the move is blocked. Directions 0 to 3 are up, right,
// down and left.
fn slide(board: Board, direction: u32) -> Board {
    let turned = select(board, transposed(board), direction % 2u == 0u);
    let row = rows(turned);
    let both = vec4(tables.slid[row.x].x, tables.slid[row.y].x, tables.slid[row.z].x, tables.slid[row.w].x);
    let slid = from_rows(select(both & vec4(0xffffu), both >> vec4(16u), direction == 1u || direction == 2u));
    return select(slid, Board(), all(slid == turned));
}

// A mask of the empty cells. In each nibble, bit 0 is for that cell of the first word, and bit 1
// for that cell of the second.
fn empty_cells(board: Board) -> u32 {
    let pairs = board | (board >> vec2(2u));
    let empty = ~(pairs | (pairs >> vec2(1u))) & vec2(0x11111111u);
    return empty.x | (empty.y << 1u);
}

// The board with a tile of `rank` in the first cell of the mask `cells`.
fn with_tile(board: Board, cells: u32, rank: u32) -> Board {
    let bit = firstTrailingBit(cells);
    let tile = rank << (bit & 28u);
    return board | select(Board(tile, 0u), Board(0u, tile), (bit & 1u) == 1u);
}

// The number of spawns that can follow an afterstate. They are numbered in pairs, one pair for each
// empty cell: a 2, then a 4.
fn spawn_count(board: Board) -> u32 {
    return select(0u, 2u * countOneBits(empty_cells(board)), is_live(board));
}

fn with_spawn(board: Board, spawn: u32) -> Board {
    var cells = empty_cells(board);
    for (var skipped = 0u; skipped < spawn / 2u; skipped++) {
        cells &= cells - 1u;
    }
    return with_tile(board, cells, 1u + spawn % 2u);
}

// A spawn's probability in tenths, given its cell.
fn weight(spawn: u32) -> u32 {
    return select(9u, 1u, spawn % 2u == 1u);
}

// The value of a chance node, from the weighted sum over its spawns.
fn mean(sum: u32, spawns: u32) -> u32 {
    return sum / max(5u * spawns, 1u);
}

// The value of the better of left and right. One lookup for each row gives both slid rows and their
// values.
fn best_sideways(board: Board) -> u32 {
    let row = rows(board);
    let a = tables.slid[row.x];
    let b = tables.slid[row.y];
    let c = tables.slid[row.z];
    let d = tables.slid[row.w];
    let both = vec4(a.x, b.x, c.x, d.x);
    let left = from_rows(both & vec4(0xffffu));
    let right = from_rows(both >> vec4(16u));
    let across = vec2(rows_value(transposed(left)), rows_value(transposed(right)));
    let values = a.yz + b.yz + c.yz + d.yz + across + vec2(1u);
    let legal = select(vec2(0u), values, vec2(any(left != board), any(right != board)));
    return max(legal.x, legal.y);
}

// The value of the best move on a board, with each afterstate evaluated as a leaf.
fn best_last_slide(board: Board) -> u32 {
    slides += 4u;
    return max(best_sideways(board), best_sideways(transposed(board)));
}

// The expected value of an afterstate with one ply left to search.
fn one_ply(board: Board) -> u32 {
    var sum = 0u;
    for (var cells = select(0u, empty_cells(board), is_live(board)); cells != 0u; cells &= cells - 1u) {
        sum += weight(0u) * best_last_slide(with_tile(board, cells, 1u));
        sum += weight(1u) * best_last_slide(with_tile(board, cells, 2u));
    }
    return mean(sum, spawn_count(board));
}

// One thread's job: the value of the best move on a board, which is the second ply below the
// workgroup's afterstate. If PLIES is 3, one more ply is searched below that move.
fn best_reply(board: Board) -> u32 {
    if PLIES == 2u {
        return best_last_slide(board);
    }
    var best = 0u;
    for (var direction = 0u; direction < 4u; direction++) {
        best = max(best, one_ply(slide(board, direction)));
    }
    slides += 4u;
    return best;
}

// The afterstate one ply below `board`, or all zeros if there is none. `choice` is four times the
// number of the spawn, plus the direction.
fn child(board: Board, choice: u32) -> Board {
    if choice / 4u >= spawn_count(board) {
        return Board();
    }
    return slide(with_spawn(board, choice / 4u), choice % 4u);
}

// The afterstate of a root move. `index` is four times the root's index, plus the direction.
fn root_move(index: u32) -> Board {
    return slide(roots[index / 4u], index % 4u);
}

// The legal children of the workgroup's afterstate. They are compacted, so that their spawns can be
// shared evenly among the threads.
var<workgroup> children: array<Board, THREADS>;
var<workgroup> child_count: atomic<u32>;
var<workgroup> most_spawns: atomic<u32>;
var<workgroup> child_sums: array<atomic<u32>, THREADS>;
var<workgroup> best_by_spawn: array<atomic<u32>, 32>;
var<workgroup> all_slides: atomic<u32>;

// Searches one subtree with one workgroup, and writes the result into `subtrees`.
@compute @workgroup_size(THREADS)
fn search_subtree(@builtin(workgroup_id) group: vec3<u32>, @builtin(local_invocation_index) thread: u32) {
    let index = first_subtree + group.x;
    var board: Board;
    if IS_SPLIT {
        board = child(root_move(index / (4u * MOST_SPAWNS)), index % (4u * MOST_SPAWNS));
    } else {
        board = root_move(index);
    }
    let own = child(board, thread);
    var place = 0u;
    if PLIES > 1u && is_live(own) {
        place = atomicAdd(&child_count, 1u);
        children[place] = own;
        atomicMax(&most_spawns, spawn_count(own));
    }
    workgroupBarrier();

    let width = atomicLoad(&most_spawns);
    let jobs = atomicLoad(&child_count) * width;
    for (var job = thread; job < jobs; job += THREADS) {
        let parent = children[job / width];
        let spawn = job % width;
        if spawn < spawn_count(parent) {
            atomicAdd(&child_sums[job / width], weight(spawn) * best_reply(with_spawn(parent, spawn)));
        }
    }
    atomicAdd(&all_slides, slides);
    workgroupBarrier();

    if is_live(own) {
        let deeper = mean(atomicLoad(&child_sums[place]), spawn_count(own));
        atomicMax(&best_by_spawn[thread / 4u], select(deeper, evaluate(own), PLIES == 1u));
    }
    workgroupBarrier();

    if thread == 0u {
        let spawns = select(spawn_count(board), 0u, PLIES == 0u);
        var sum = 0u;
        for (var spawn = 0u; spawn < spawns; spawn++) {
            sum += weight(spawn) * atomicLoad(&best_by_spawn[spawn]);
        }
        let value = select(mean(sum, spawns), evaluate(board), PLIES == 0u);
        subtrees[index] = Found(value, atomicLoad(&all_slides) + 4u * spawns);
    }
}

// Combines the subtrees' results into `moves`, with one thread for each root move.
@compute @workgroup_size(THREADS)
fn reduce(@builtin(global_invocation_id) id: vec3<u32>) {
    let index = id.x;
    if index >= arrayLength(&moves) {
        return;
    }
    if !IS_SPLIT {
        moves[index] = subtrees[index];
        return;
    }
    let spawns = spawn_count(root_move(index));
    var sum = 0u;
    var tried = 4u * spawns;
    for (var spawn = 0u; spawn < spawns; spawn++) {
        var best = 0u;
        for (var direction = 0u; direction < 4u; direction++) {
            let found = subtrees[4u * (MOST_SPAWNS * index + spawn) + direction];
            best = max(best, found.value);
            tried += found.slides;
        }
        sum += weight(spawn) * best;
    }
    moves[index] = Found(mean(sum, spawns), tried);
}
