//! Programs against trying every count, and the other methods against the census.

use rand::{RngExt, SeedableRng};

use super::*;
use crate::puzzle::{Board, Rule, Shape, Size, Target};

#[test]
fn refutation_alone_is_exact_and_ascent_alone_reaches_it() {
    let mut rng = Rng::seed_from_u64(1);
    for round in 0..400 {
        let nullity = 1 + round % 6;
        let forms = (1..1u32 << nullity)
            .filter(|form| form.is_power_of_two() || rng.random_bool(4.0 / f64::from(1 << nullity).max(4.0)));
        let forms: Vec<u32> = forms.take(11).collect();
        let sizes: Vec<i32> =
            forms.iter().map(|_| rng.random_range(1..if forms.len() > 6 { 3 } else { 6 })).collect();
        let program = |rng: &mut Rng| Program::of(nullity, forms.clone(), sizes.clone(), rng);
        let (mut exact, mut local) = (program(&mut rng), program(&mut rng));

        let counts = |mut number: i32| -> Vec<i32> {
            let digit = |size: &i32| {
                let digit = number % (size + 1);
                number /= size + 1;
                digit
            };
            sizes.iter().map(digit).collect()
        };
        let every = (0..sizes.iter().map(|size| size + 1).product()).map(counts);
        let most = every
            .filter(|counts| exact.is_feasible(counts))
            .map(|counts| program::total(&counts))
            .max()
            .unwrap();

        Refutation::new(&exact).advance(&mut exact, u64::MAX);
        assert_eq!((exact.found(), exact.bound), (most, most), "{forms:?} {sizes:?}");
        Ascent::new(&local).advance(&mut local, 1_000_000, &mut rng);
        assert!(local.found() == most && local.is_feasible(local.best()), "{forms:?} {sizes:?}");
    }
}

#[test]
fn programs_growth_and_the_ceiling_agree_with_the_census() {
    let mut rng = Rng::seed_from_u64(2);
    for round in 0..400 {
        let size = Size::new(rng.random_range(1..5), rng.random_range(2..6)).unwrap();
        let holes =
            (0..size.area()).map(|cell| cell > 0 && round % 4 == 0 && rng.random_bool(0.15)).collect();
        let stencil = Rule::stencil(&Board::from_fn(Size::new(3, 3).unwrap(), |_| rng.random_bool(0.5)));
        let stencil = stencil.unwrap_or_else(|_| Rule::lights_out());
        let rule = [Rule::row_column(), stencil.wrapped().unwrap(), stencil][round % 3].clone();
        let target = [Target::Off, Target::Either][round / 3 % 2].clone();
        let mut family = Family::new(&rule, &Shape::new(size, Some(holes)), &target).unwrap();
        let (most, _) = Census::new(&family).unwrap().hardest();
        assert!(ceiling(&family) >= most, "{rule} on {size}");
        if let Some(presses) = even_side::presses(&family, &mut Rng::seed_from_u64(round as u64)) {
            let shortest = family.shortest(&presses, &mut || true).unwrap().unwrap();
            assert_eq!((presses.weight(), shortest.count), (most, most), "{size}");
        }

        let (components, mut turns) = (small_components(&family).unwrap(), 0..20);
        let Found { presses, bound } =
            by_programs(&family, &components, None, &mut rng, &mut |_, _| turns.next().is_some());
        let shortest = family.shortest(&presses, &mut || true).unwrap().unwrap();
        assert!(
            shortest.count == presses.weight() && shortest.count <= most && most <= bound,
            "{rule} on {size}"
        );
        assert!(
            shortest.count == bound || components.iter().any(|component| component.nullity() > EASY_NULLITY)
        );

        let mut growth = Growth::new(&family);
        while growth.most().weight() < most.saturating_sub(1) {
            assert!(
                growth.step(&mut family, most, &mut rng, &mut || true).unwrap() && growth.stalls < 10_000
            );
        }
    }
}
