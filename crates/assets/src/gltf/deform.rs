//! Reading morph targets and skins, and baking those that nothing animates.

use framewright_model::{Influence, Mesh, MorphDelta};
use glam::{Affine3A, Mat3, Mat4, Vec3};
use gltf::{Accessor, Primitive, Semantic};

use super::{Outcome, fault, file::GltfFile, mesh::Recipe};
use crate::model::{Nodes, Skin};

/// Sparse targets take almost no room in a file, and all of theirs in memory.
const MOST_MORPH_DELTAS: usize = 1 << 25;
/// Of four joints each. A vertex with more keeps the strongest.
const MOST_INFLUENCES: usize = 4;

pub(super) fn skins(file: &GltfFile<'_>) -> Outcome<Vec<Skin>> {
    let (mut skins, mut first_joint) = (Vec::new(), 0);
    for skin in file.document.skins() {
        let (identity, count) = (Mat4::IDENTITY.to_cols_array(), skin.joints().count());
        let inverse_binds = match skin.inverse_bind_matrices() {
            Some(accessor) => file.floats(&accessor, identity)?,
            None => vec![identity; count],
        };
        if inverse_binds.len() < count {
            return Err(fault(format!("skin {} has too few inverse bind matrices", skin.index())));
        }
        let binds = inverse_binds.iter().map(Mat4::from_cols_array).map(Affine3A::from_mat4);
        let joints = skin.joints().map(|joint| joint.index()).zip(binds).collect();
        skins.push(Skin { joints, first_joint });
        first_joint += count;
    }
    Ok(skins)
}

/// For baked meshes, which a game may still pose by their joints.
pub(super) fn bind_at_rest(skins: &mut [Skin], nodes: &Nodes) {
    for (node, inverse_bind) in skins.iter_mut().flat_map(|skin| &mut skin.joints) {
        let inverse = Some(nodes.rest_pose[*node].inverse()).filter(Affine3A::is_finite);
        *inverse_bind = inverse.unwrap_or_default();
    }
}

impl Recipe<'_> {
    pub fn morph(&self, source: &Primitive<'_>, mesh: &mut Mesh) -> Outcome<()> {
        let (targets, vertices) = (source.morph_targets(), mesh.positions.len());
        if self.keeps_morphs {
            if targets.len().saturating_mul(vertices.max(mesh.indices.len())) > MOST_MORPH_DELTAS {
                return Err(fault(format!("its {} morph targets are too large", targets.len())));
            }
            mesh.morphs = targets.map(|it| self.deltas(&it, vertices)).collect::<Outcome<_>>()?;
            return Ok(());
        }
        for (target, &weight) in targets.zip(self.morph_weights).filter(|(_, it)| **it != 0.0) {
            let add = |vector: &mut [f32], offset: [f32; 3]| {
                (Vec3::from_slice(vector) + Vec3::from(offset) * weight).write_to_slice(vector);
            };
            for (index, delta) in self.deltas(&target, vertices)?.into_iter().enumerate() {
                add(&mut mesh.positions[index], delta.position);
                add(&mut mesh.attributes[index].normal, delta.normal);
                add(&mut mesh.attributes[index].tangent, delta.tangent);
            }
        }
        Ok(())
    }

    fn deltas(
        &self,
        target: &gltf::mesh::MorphTarget<'_>,
        vertices: usize,
    ) -> Outcome<Vec<MorphDelta>> {
        let read = |offsets: Option<Accessor<'_>>| match offsets {
            Some(offsets) => self.attribute(&offsets, vertices, [0.0; 3]),
            None => Ok(vec![[0.0; 3]; vertices]),
        };
        let positions = read(target.positions())?.into_iter();
        let all = positions.zip(read(target.normals())?).zip(read(target.tangents())?);
        Ok(all
            .map(|((position, normal), tangent)| MorphDelta { position, normal, tangent })
            .collect())
    }

    /// Returns whether the primitive has joints.
    pub fn skin(&self, source: &Primitive<'_>, mesh: &mut Mesh) -> Outcome<bool> {
        let Some(skin) = self.skin else { return Ok(false) };
        mesh.influences = self.influences(source, skin.joints.len(), mesh.positions.len())?;
        let has_joints = !mesh.influences.is_empty();
        if self.source.animations.clips.is_empty() {
            let rest_pose = &self.source.nodes.rest_pose;
            let joints = skin.joints.iter().map(|(node, bind)| (rest_pose[*node] * *bind).into());
            bake(mesh, &joints.collect::<Vec<Mat4>>());
        }
        Ok(has_joints)
    }

    /// As few for each vertex as will do; nothing if the primitive has no joints.
    fn influences(
        &self,
        source: &Primitive<'_>,
        joints: usize,
        vertices: usize,
    ) -> Outcome<Vec<Influence>> {
        let set = |at| source.get(&Semantic::Joints(at)).zip(source.get(&Semantic::Weights(at)));
        let room = (0..).map_while(set).count().min(MOST_INFLUENCES);
        let mut influences = vec![Influence { joints: [0; 4], weights: [0.0; 4] }; vertices * room];
        for (picks, weights) in (0..).map_while(set) {
            let picks = self.attribute(&picks, vertices, [0.0; 4])?;
            let weights = self.attribute(&weights, vertices, [0.0; 4])?;
            let pulls = picks.as_flattened().iter().zip(weights.as_flattened()).enumerate();
            for (at, (&pick, &weight)) in pulls.filter(|(_, (_, weight))| **weight > 0.0) {
                if pick as usize >= joints {
                    return Err(fault(format!("its skin has no joint {pick}")));
                }
                replace_weakest(&mut influences[at / 4 * room..][..room], pick as u32, weight);
            }
        }
        if joints == 0 || room == 0 {
            return Ok(Vec::new());
        }
        influences.chunks_mut(room).for_each(normalize);
        let used = |own: &[Influence]| own.iter().rposition(|it| it.weights != [0.0; 4]);
        let needed = influences.chunks(room).filter_map(used).max().unwrap_or(0) + 1;
        Ok(influences.chunks(room).flat_map(|own| &own[..needed]).copied().collect())
    }
}

/// Empty places are filled in order.
fn replace_weakest(vertex: &mut [Influence], joint: u32, weight: f32) {
    let places = vertex.iter_mut().flat_map(|it| it.joints.iter_mut().zip(&mut it.weights));
    let weakest = places.min_by(|one, other| one.1.total_cmp(other.1));
    if let Some(place) = weakest.filter(|place| weight > *place.1) {
        (*place.0, *place.1) = (joint, weight);
    }
}

fn normalize(vertex: &mut [Influence]) {
    let total: f32 = vertex.iter().flat_map(|it| it.weights).sum();
    for (at, weight) in vertex.iter_mut().flat_map(|it| &mut it.weights).enumerate() {
        *weight = if total.is_normal() { *weight / total } else { f32::from(at == 0) };
    }
}

fn bake(mesh: &mut Mesh, joints: &[Mat4]) {
    if mesh.influences.is_empty() {
        return;
    }
    for at in 0..mesh.positions.len() {
        let transform: Mat4 =
            mesh.joints_of(at).map(|(joint, weight)| joints[joint] * weight).sum();
        let (position, vertex) = (&mut mesh.positions[at], &mut mesh.attributes[at]);
        let linear = Mat3::from_mat4(transform);
        *position = transform.transform_point3((*position).into()).into();
        vertex.normal = (normal_matrix(linear) * Vec3::from(vertex.normal)).into();
        (linear * Vec3::from_slice(&vertex.tangent)).write_to_slice(&mut vertex.tangent);
        vertex.tangent[3] *= linear.determinant().signum();
    }
}

/// The inverse transpose, up to a positive factor; unlike that, it exists for any matrix.
fn normal_matrix(linear: Mat3) -> Mat3 {
    let Mat3 { x_axis: x, y_axis: y, z_axis: z } = linear;
    Mat3::from_cols(y.cross(z), z.cross(x), x.cross(y)) * linear.determinant().signum()
}
