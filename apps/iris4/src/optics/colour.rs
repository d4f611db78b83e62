use four_math::glam::DVec3;

/// The CIE 1931 observer's X, Y and Z, by the multi-lobe fit of Wyman, Sloan and Shirley (2013).
#[must_use]
pub fn colour_matching(nanometres: f64) -> DVec3 {
    let lobe = |height: f64, middle: f64, left: f64, right: f64| {
        let deviations = (nanometres - middle) / if nanometres < middle { left } else { right };
        height * (-deviations * deviations / 2.0).exp()
    };
    DVec3::new(
        lobe(1.056, 599.8, 37.9, 31.0) + lobe(0.362, 442.0, 16.0, 26.7) - lobe(0.065, 501.1, 20.4, 26.2),
        lobe(0.821, 568.8, 46.9, 40.5) + lobe(0.286, 530.9, 16.3, 31.1),
        lobe(1.217, 437.0, 11.8, 36.0) + lobe(0.681, 459.0, 26.0, 13.8),
    )
}

/// One wavelength in linear sRGB. Pure colours lie outside its gamut, so a part is negative.
pub(super) fn linear_srgb(nanometres: f64) -> DVec3 {
    let rows = [[3.2406, -1.5372, -0.4986], [-0.9689, 1.8758, 0.0415], [0.0557, -0.2040, 1.0570]];
    DVec3::from_array(rows.map(|row| DVec3::from_array(row).dot(colour_matching(nanometres))))
}
