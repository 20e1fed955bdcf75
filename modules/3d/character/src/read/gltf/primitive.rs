//! The attributes and the triangles of one primitive.

use std::fmt::Display;
use std::ops::Range;

use glam::{Vec2, Vec3};
use gltf::json::mesh::{Mode, Primitive, Semantic};
use gltf::json::validation::Checked::Valid;
use gltf::json::{Accessor, Index};
use warpweft_assets::LoadError;

use super::document::{Document, fault, item};
use super::materials;
use crate::ModelVertex;
use crate::read::TRIANGLES;

/// Of joints and weights. Each set gives a vertex four bones.
const MOST_SETS: u32 = 8;

pub(super) fn attribute(primitive: &Primitive, name: Semantic) -> Option<Index<Accessor>> {
    primitive.attributes.get(&Valid(name)).copied()
}

/// One attribute of every vertex, or of none.
pub(super) struct Column(Vec<f32>, usize);

impl Column {
    pub(super) fn len(&self) -> usize {
        self.0.len() / self.1
    }

    pub(super) fn get(&self, vertex: usize) -> Option<&[f32]> {
        self.0.chunks(self.1).nth(vertex)
    }
}

/// A primitive that is being read.
pub(super) struct Source<'a, 'b> {
    pub(super) document: &'a Document<'b>,
    pub(super) primitive: &'a Primitive,
    /// How many vertices the file has for it.
    pub(super) count: usize,
    pub(super) field: &'a dyn Display,
    /// The file's vertex for each of the model's, once it is [unwelded](Self::unweld).
    pub(super) corners: Option<Vec<u32>>,
}

impl Source<'_, '_> {
    pub(super) fn column(
        &self,
        accessor: Option<Index<Accessor>>,
        widths: &[usize],
        name: &str,
    ) -> Result<Column, LoadError> {
        let Some(accessor) = accessor else { return Ok(Column(Vec::new(), 1)) };
        let field = format_args!("{}: {name}", self.field);
        let (numbers, width) = self.document.numbers(accessor, widths, field)?;
        match numbers.len() / width {
            found if found == self.count => self.spread(numbers, width).map(|it| Column(it, width)),
            found => Err(fault(
                field,
                format_args!("it has {found} elements for {} vertices", self.count),
            )),
        }
    }

    /// From an element for each of the file's vertices to one for each of the model's.
    pub(super) fn spread(&self, numbers: Vec<f32>, width: usize) -> Result<Vec<f32>, LoadError> {
        let Some(corners) = &self.corners else { return Ok(numbers) };
        self.document.spend(corners.len() * width)?;
        Ok(corners
            .iter()
            .flat_map(|&it| &numbers[it as usize * width..][..width])
            .copied()
            .collect())
    }

    /// Gives each triangle vertices of its own, so that the normals that are worked out are flat.
    pub(super) fn unweld(&mut self, triangles: &mut [[u32; 3]]) {
        let corners = triangles.as_flattened_mut().iter_mut().zip(0..);
        self.corners = Some(corners.map(|(corner, own)| std::mem::replace(corner, own)).collect());
    }

    fn attribute(&self, name: Semantic, widths: &[usize]) -> Result<Column, LoadError> {
        self.column(attribute(self.primitive, name.clone()), widths, &name.to_string())
    }

    pub(super) fn paint(&self, vertices: &mut [ModelVertex]) -> Result<(), LoadError> {
        let root = &self.document.root;
        let field = format_args!("{}.material", self.field);
        let material =
            self.primitive.material.map(|it| item(&root.materials, it, field)).transpose()?;
        let (set, mapping) = materials::mapping(material);
        let normals = self.attribute(Semantic::Normals, &[3])?;
        let uvs = self.attribute(Semantic::TexCoords(set), &[2])?;
        let colors = self.attribute(Semantic::Colors(0), &[4, 3])?;
        for (index, vertex) in vertices.iter_mut().enumerate() {
            vertex.normal = normals.get(index).map_or(Vec3::ZERO, Vec3::from_slice);
            vertex.uv =
                mapping.transform_point2(uvs.get(index).map_or(Vec2::ZERO, Vec2::from_slice));
            for (channel, value) in
                vertex.color.iter_mut().zip(colors.get(index).unwrap_or_default())
            {
                *channel = (value * 65_535.0).round() as u16;
            }
        }
        Ok(())
    }

    pub(super) fn weigh(
        &self,
        vertices: &mut [ModelVertex],
        bindings: Range<usize>,
    ) -> Result<(), LoadError> {
        let set = |set| -> Result<_, LoadError> {
            Ok((
                self.attribute(Semantic::Joints(set), &[4])?,
                self.attribute(Semantic::Weights(set), &[4])?,
            ))
        };
        let is_there = |&set: &u32| attribute(self.primitive, Semantic::Joints(set)).is_some();
        let sets = (0..MOST_SETS).take_while(is_there).map(set).collect::<Result<Vec<_>, _>>()?;
        let mut influences = Vec::new();
        for (index, vertex) in vertices.iter_mut().enumerate() {
            influences.clear();
            let own = sets
                .iter()
                .filter_map(|(joints, weights)| joints.get(index).zip(weights.get(index)));
            let own = own.flat_map(|(joints, weights)| joints.iter().zip(weights));
            for (&joint, &weight) in own.filter(|(_, weight)| **weight > 0.0) {
                let cause = format_args!(
                    "vertex {} names joint {joint}, and its skin has {}",
                    self.corners.as_ref().map_or(index, |corners| corners[index] as usize),
                    bindings.len()
                );
                let binding =
                    bindings.clone().nth(joint as usize).ok_or_else(|| fault(self.field, cause))?;
                influences.push((binding as u16, weight));
            }
            vertex.bind(&mut influences);
        }
        Ok(())
    }

    pub(super) fn triangles(&self, mode: Mode) -> Result<Vec<[u32; 3]>, LoadError> {
        let field = format_args!("{}.indices", self.field);
        let indices: Vec<_> = match self.primitive.indices {
            Some(it) => {
                self.document.numbers(it, &[1], field)?.0.into_iter().map(|it| it as u32).collect()
            }
            None => (0..self.count as u32).collect(),
        };
        TRIANGLES.check(indices.len() / 3)?;
        if let Some(index) = indices.iter().find(|&&index| index as usize >= self.count) {
            return Err(fault(
                field,
                format_args!("it names vertex {index}, and there are {}", self.count),
            ));
        }
        let threes = indices.array_windows();
        Ok(match mode {
            Mode::TriangleFan => threes.map(|&[_, b, c]| [indices[0], b, c]).collect(),
            Mode::TriangleStrip => threes
                .enumerate()
                .map(|(at, &[a, b, c])| if at % 2 == 0 { [a, b, c] } else { [a, c, b] })
                .collect(),
            _ => indices.as_chunks().0.to_vec(),
        })
    }
}
