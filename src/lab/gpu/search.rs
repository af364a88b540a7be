//! The CPU's side of the GPU search: it runs search.wgsl on many positions at once.
//!
//! Each position is a root. The tree below it is cut into subtrees, and one workgroup of the shader
//! searches each. A second kernel then reduces their values to one for each move of the root.

use std::time::Instant;

use tilesaver_ai::eval::{ClassicHeuristic, Evaluator, Value};
use tilesaver_ai::search::{Branch, Thoughts, prefer_later_losses};
use tilesaver_game::{ClassicTree, Packed, Position, Row, Tree};
use wgpu::BufferUsages;

use super::budget::DispatchBudget;
use super::{Gpu, GpuError};

/// The deepest search that the shader can do, in plies.
pub const MAX_DEPTH: u8 = 5;
/// The most plies that a workgroup searches below its afterstate. A deeper search is split one ply
/// further from the root, into more subtrees.
const WORKGROUP_PLIES: u8 = 3;
/// The size of a workgroup. It must equal the shader's `THREADS`.
const THREADS: usize = 128;
/// The subtrees into which a root move is split: 4 directions after each of at most 30 spawns.
const SPLIT_WAYS: usize = 4 * 30;
/// The size of two 32-bit words, which hold a board, or a value and its count of slides.
const PAIR_BYTES: usize = 8;
/// The most positions that are searched at once, whatever the device could hold.
const MOST_POSITIONS: usize = 4096;

/// A full-width expectimax search to one depth, with its pipelines and buffers on a device.
pub struct GpuSearch<'a> {
    gpu: &'a Gpu,
    depth: u8,
    /// The most positions that one call of [`GpuSearch::think`] takes.
    pub capacity: usize,
    subtrees_a_position: usize,
    budget: DispatchBudget,
    /// The shader's two entry points: `search_subtree` and `reduce`.
    kernels: [wgpu::ComputePipeline; 2],
    bindings: wgpu::BindGroup,
    /// The buffer of the boards to search.
    roots: wgpu::Buffer,
    /// The buffer that gets a value and a count of slides for each move of each root.
    moves: wgpu::Buffer,
    /// The buffer that tells a dispatch the index of its first subtree.
    first_subtree: wgpu::Buffer,
    /// A copy of `moves` that the CPU can map.
    readback: wgpu::Buffer,
}

impl<'a> GpuSearch<'a> {
    /// Prepares a search at a `depth` from 1 to 5. Its capacity is `positions`, or less if the
    /// device cannot take that many.
    pub fn new(gpu: &'a Gpu, depth: u8, positions: usize) -> Result<GpuSearch<'a>, GpuError> {
        let (device, limits) = (&gpu.device, gpu.device.limits());
        let is_split = depth - 1 > WORKGROUP_PLIES;
        let subtrees_a_position = if is_split { 4 * SPLIT_WAYS } else { 4 };
        let room = limits.max_storage_buffer_binding_size.min(limits.max_buffer_size);
        let fitting = room / (subtrees_a_position * PAIR_BYTES) as u64;
        let capacity = (positions.min(MOST_POSITIONS) as u64).min(fitting).max(1) as usize;

        let buffer = |bytes: usize, usage| {
            let size = bytes as u64;
            device.create_buffer(&wgpu::BufferDescriptor {
                label: None,
                size,
                usage,
                mapped_at_creation: false,
            })
        };
        let (input, table_bytes) = (BufferUsages::STORAGE | BufferUsages::COPY_DST, table_bytes());
        let buffers = [
            buffer(table_bytes.len(), input),
            buffer(capacity * PAIR_BYTES, input),
            buffer(capacity * subtrees_a_position * PAIR_BYTES, BufferUsages::STORAGE),
            buffer(capacity * 4 * PAIR_BYTES, BufferUsages::STORAGE | BufferUsages::COPY_SRC),
            buffer(16, BufferUsages::UNIFORM | BufferUsages::COPY_DST),
        ];
        gpu.queue.write_buffer(&buffers[0], 0, &table_bytes);
        let (layout, bindings) = bind(device, &buffers);
        let shader = device.create_shader_module(wgpu::include_wgsl!("search.wgsl"));
        let constants =
            [("PLIES", (depth - 1).min(WORKGROUP_PLIES).into()), ("IS_SPLIT", is_split.into())];
        let kernels = ["search_subtree", "reduce"].map(|name| {
            device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
                label: Some(name),
                layout: Some(&layout),
                module: &shader,
                entry_point: Some(name),
                compilation_options: wgpu::PipelineCompilationOptions {
                    constants: &constants,
                    ..Default::default()
                },
                cache: None,
            })
        });
        let readback =
            buffer(capacity * 4 * PAIR_BYTES, BufferUsages::MAP_READ | BufferUsages::COPY_DST);
        gpu.finish()?;
        let [_, roots, _, moves, first_subtree] = buffers;
        let budget = DispatchBudget::new(limits.max_compute_workgroups_per_dimension);
        Ok(GpuSearch {
            gpu,
            depth,
            capacity,
            subtrees_a_position,
            budget,
            kernels,
            bindings,
            roots,
            moves,
            first_subtree,
            readback,
        })
    }

    /// Searches from 1 to `capacity` positions, and returns their thoughts in the same order.
    pub fn think(&mut self, positions: &[Position]) -> Result<Vec<Thoughts>, GpuError> {
        let root = |position| ClassicTree::shared().root(position, Packed::TOP_RANK);
        let roots: Vec<Packed> = positions.iter().map(root).collect();
        let bytes: Vec<u8> = roots.iter().flat_map(|root| root.0.to_le_bytes()).collect();
        self.gpu.queue.write_buffer(&self.roots, 0, &bytes);
        self.search_subtrees(&roots)?;

        let bytes = (roots.len() * 4 * PAIR_BYTES) as u64;
        let mut commands = self.dispatch(&self.kernels[1], (4 * roots.len()).div_ceil(THREADS));
        commands.copy_buffer_to_buffer(&self.moves, 0, &self.readback, 0, bytes);
        self.gpu.queue.submit([commands.finish()]);
        let words = self.gpu.read_words(&self.readback, bytes)?;
        Ok(roots
            .iter()
            .zip(words.as_chunks().0)
            .map(|(&root, found)| self.thoughts(root, found))
            .collect())
    }

    /// Runs one workgroup for each subtree of the roots, in as many dispatches as the budget needs.
    fn search_subtrees(&mut self, roots: &[Packed]) -> Result<(), GpuError> {
        // A ply has about 8 branches for each empty cell. Two cells are added, because slides merge
        // tiles and so boards further down tend to have more room than the root. The 1,000 stands
        // for the fixed cost of a workgroup.
        let plies = (self.depth - 1).min(WORKGROUP_PLIES).into();
        let cost = |root: &Packed| {
            f64::from(8 * (root.empty_bits().count_ones() + 2)).powi(plies) + 1000.0
        };
        let costs: Vec<f64> = roots.iter().map(cost).collect();
        let (mut first, end) = (0, roots.len() * self.subtrees_a_position);
        while first < end {
            let (count, cost) = self
                .budget
                .next_dispatch((first..end).map(|index| costs[index / self.subtrees_a_position]));
            let started = Instant::now();
            self.gpu.queue.write_buffer(&self.first_subtree, 0, &(first as u32).to_le_bytes());
            self.gpu.queue.submit([self.dispatch(&self.kernels[0], count).finish()]);
            self.gpu.finish()?;
            self.budget.record(cost, started.elapsed());
            first += count;
        }
        Ok(())
    }

    /// Encodes one dispatch of a kernel, for the caller to submit.
    fn dispatch(&self, kernel: &wgpu::ComputePipeline, workgroups: usize) -> wgpu::CommandEncoder {
        let mut commands = self.gpu.device.create_command_encoder(&Default::default());
        let mut pass = commands.begin_compute_pass(&Default::default());
        pass.set_pipeline(kernel);
        pass.set_bind_group(0, &self.bindings, &[]);
        pass.dispatch_workgroups(workgroups as u32, 1, 1);
        drop(pass);
        commands
    }

    /// Converts the shader's results for one root. `found` has a value and a count of slides for
    /// each direction.
    fn thoughts(&self, root: Packed, found: &[u32; 8]) -> Thoughts {
        let (options, legal) = ClassicTree::shared().slides(root);
        let branch = |index: usize| {
            let mut branch = Branch::new(1);
            branch.finish_job(ClassicHeuristic::shared().dead() + found[2 * index] as Value, 1);
            (legal >> index & 1 != 0).then_some(branch)
        };
        let slides: u64 = found.iter().skip(1).step_by(2).map(|&slides| u64::from(slides)).sum();
        let (mut branches, dead) = (std::array::from_fn(branch), ClassicHeuristic::shared().dead());
        prefer_later_losses(ClassicTree::shared(), options, &mut branches, self.depth, dead);
        Thoughts { branches, plies: self.depth, slides: 4 + slides, is_solved: false }
    }
}

/// The bytes of the shader's `Tables`. Each row's value is taken relative to the worst row's, so
/// that the sum of a board's eight lines, plus 1, is the board's value relative to a lost game's.
fn table_bytes() -> Vec<u8> {
    let heuristic = ClassicHeuristic::shared();
    let value = |row: Row| (heuristic.row_values()[row] - (heuristic.dead() + 1) / 8) as u32;
    let slid = (0..=Row::MAX).flat_map(|row| {
        let [left, right] = ClassicTree::shared().slid_row(row);
        [u32::from(left) | u32::from(right) << 16, value(left), value(right), 0]
    });
    slid.chain((0..=Row::MAX).map(value)).flat_map(u32::to_le_bytes).collect()
}

/// Makes the pipeline layout and the bind group that both kernels share. `buffers` is in the order
/// of the shader's bindings.
fn bind(
    device: &wgpu::Device,
    buffers: &[wgpu::Buffer; 5],
) -> (wgpu::PipelineLayout, wgpu::BindGroup) {
    let storage = |read_only| wgpu::BufferBindingType::Storage { read_only };
    let kinds = [
        storage(true),
        storage(true),
        storage(false),
        storage(false),
        wgpu::BufferBindingType::Uniform,
    ];
    let describe = |(binding, ty)| wgpu::BindGroupLayoutEntry {
        binding,
        visibility: wgpu::ShaderStages::COMPUTE,
        ty: wgpu::BindingType::Buffer { ty, has_dynamic_offset: false, min_binding_size: None },
        count: None,
    };
    let entries: Vec<_> = (0..).zip(kinds).map(describe).collect();
    let layout = device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
        label: None,
        entries: &entries,
    });
    let entries: Vec<_> = (0..)
        .zip(buffers)
        .map(|(binding, buffer)| wgpu::BindGroupEntry {
            binding,
            resource: buffer.as_entire_binding(),
        })
        .collect();
    let bindings = device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: None,
        layout: &layout,
        entries: &entries,
    });
    let pipeline = wgpu::PipelineLayoutDescriptor {
        bind_group_layouts: &[Some(&layout)],
        ..Default::default()
    };
    (device.create_pipeline_layout(&pipeline), bindings)
}
