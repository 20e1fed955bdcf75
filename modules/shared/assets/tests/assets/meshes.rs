use warpweft_assets::{Mesh, Vertex};
use warpweft_runtime::math::Vec3;

#[test]
fn a_stored_mesh_comes_back_whole_and_is_checked_like_a_new_one() {
    let corners = [Vec3::X, Vec3::Y, Vec3::NEG_ONE].map(|corner| Vertex::new(corner, Vec3::Z));
    let mesh = Mesh::new(corners.into(), vec![[0, 1, 2]]).unwrap();
    let text = serde_json::to_string(&mesh).unwrap();
    assert_eq!(serde_json::from_str::<Mesh>(&text).unwrap(), mesh);

    let error = serde_json::from_str::<Mesh>(&text.replace("[0,1,2]", "[0,1,7]")).unwrap_err();
    assert!(error.to_string().contains("triangle 0 names vertex 7"), "{error}");
}
