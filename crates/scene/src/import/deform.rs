//! Baking morph targets and skins into their rest pose.

use framewright_model::Mesh;
use glam::{Mat3, Mat4, Vec3};
use gltf::{Accessor, Primitive, Semantic, Skin};

use super::{Outcome, fault, file::GltfFile, mesh::Recipe};
use crate::model::Nodes;

pub(super) fn joints(file: &GltfFile<'_>, nodes: &Nodes, skin: &Skin<'_>) -> Outcome<Vec<Mat4>> {
    let identity = Mat4::IDENTITY.to_cols_array();
    let inverse_binds = match skin.inverse_bind_matrices() {
        Some(accessor) => file.floats(&accessor, identity)?,
        None => vec![identity; skin.joints().count()],
    };
    if inverse_binds.len() < skin.joints().count() {
        return Err(fault(format!("skin {} has too few inverse bind matrices", skin.index())));
    }
    let joints = skin.joints().map(|joint| Mat4::from(nodes.rest_pose[joint.index()]));
    Ok(joints
        .zip(&inverse_binds)
        .map(|(joint, bind)| joint * Mat4::from_cols_array(bind))
        .collect())
}

impl Recipe<'_> {
    pub fn morph(&self, source: &Primitive<'_>, mesh: &mut Mesh) -> Outcome<()> {
        let targets = source.morph_targets().zip(self.morph_weights);
        for (target, &weight) in targets.filter(|(_, weight)| **weight != 0.0) {
            let positions = mesh.positions.iter_mut().map(|position| &mut position[..]);
            self.displace(target.positions(), weight, positions)?;
            let normals = mesh.attributes.iter_mut().map(|vertex| &mut vertex.normal[..]);
            self.displace(target.normals(), weight, normals)?;
            let tangents = mesh.attributes.iter_mut().map(|vertex| &mut vertex.tangent[..]);
            self.displace(target.tangents(), weight, tangents)?;
        }
        Ok(())
    }

    fn displace<'v>(
        &self,
        offsets: Option<Accessor<'_>>,
        weight: f32,
        vectors: impl ExactSizeIterator<Item = &'v mut [f32]>,
    ) -> Outcome<()> {
        let Some(offsets) = offsets else { return Ok(()) };
        let offsets = self.attribute(&offsets, vectors.len(), [0.0; 3])?;
        for (vector, offset) in vectors.zip(offsets) {
            (Vec3::from_slice(vector) + Vec3::from(offset) * weight).write_to_slice(vector);
        }
        Ok(())
    }

    pub fn skin(&self, source: &Primitive<'_>, mesh: &mut Mesh) -> Outcome<()> {
        let Some(joints) = &self.joints else { return Ok(()) };
        let blends = self.blend(source, joints, mesh.positions.len())?;
        let vertices = mesh.positions.iter_mut().zip(&mut mesh.attributes);
        for ((position, vertex), (sum, total_weight)) in vertices.zip(blends) {
            if total_weight > 0.0 {
                let transform = sum * total_weight.recip();
                let linear = Mat3::from_mat4(transform);
                *position = transform.transform_point3((*position).into()).into();
                vertex.normal = (normal_matrix(linear) * Vec3::from(vertex.normal)).into();
                (linear * Vec3::from_slice(&vertex.tangent)).write_to_slice(&mut vertex.tangent);
                vertex.tangent[3] *= linear.determinant().signum();
            }
        }
        Ok(())
    }

    /// For each vertex, the weighted sum of its joints' transforms, and the sum of the weights.
    fn blend(
        &self,
        source: &Primitive<'_>,
        joints: &[Mat4],
        vertices: usize,
    ) -> Outcome<Vec<(Mat4, f32)>> {
        let mut blends = vec![(Mat4::ZERO, 0.0); vertices];
        let set = |at| source.get(&Semantic::Joints(at)).zip(source.get(&Semantic::Weights(at)));
        for (picks, weights) in (0..).map_while(set) {
            let picks = self.attribute(&picks, vertices, [0.0; 4])?;
            let weights = self.attribute(&weights, vertices, [0.0; 4])?;
            for ((sum, total), (picks, weights)) in blends.iter_mut().zip(picks.iter().zip(weights))
            {
                for (&pick, weight) in picks.iter().zip(weights).filter(|(_, it)| *it > 0.0) {
                    let missing = || fault(format!("its skin has no joint {pick}"));
                    *sum += *joints.get(pick as usize).ok_or_else(missing)? * weight;
                    *total += weight;
                }
            }
        }
        Ok(blends)
    }
}

/// The inverse transpose, up to a positive factor; unlike that, it exists for any matrix.
fn normal_matrix(linear: Mat3) -> Mat3 {
    let Mat3 { x_axis: x, y_axis: y, z_axis: z } = linear;
    Mat3::from_cols(y.cross(z), z.cross(x), x.cross(y)) * linear.determinant().signum()
}
