// Turns the contacts of clusters into rows, and takes their impulses back.
#include "step/solver/contact_block.h"
#include "step/solver/direct/rows.h"

KERNEL void write_points(const solver *solver, const contact_block *block, const direct_block *to,
                         const wide separation[2]) {
    for (int i = 0; i < 2; i++)
        store_law(
            solver->direct->rows, &to->rows[ROW_FIRST_POINT + i],
            (wide_row_law){-allowed_closing(solver, separation[i], solver->contact.rate,
                                            least_push_of(solver, block, &solver->extras[block - solver->contacts])),
                           -wide_positive(separation[i]) * solver->per_substep, .limit = wide_of(1)});
}

// These hold for the whole step.
KERNEL void write_fixed_parts(const solver *solver, const contact_block *block, const contact_extras *extras,
                              const direct_block *to) {
    direct_row *rows = solver->direct->rows;
    store_jacobian(rows, &to->rows[ROW_FIRST_POINT], block->normal);
    store_jacobian(rows, &to->rows[ROW_SECOND_POINT], with_torque(block->normal, -block->span));
    store_jacobian(rows, &to->rows[ROW_FRICTION], tangent_row(block));
    store_law(rows, &to->rows[ROW_FRICTION],
              (wide_row_law){-block->surface_speed, -block->surface_speed, .limit = block->friction});
    if (!block->rolls) return;
    store_jacobian(rows, &to->rows[ROW_ROLLING], with_torque((wrench){0}, wide_of(1)));
    store_law(rows, &to->rows[ROW_ROLLING], (wide_row_law){.limit = extras->rolling_arm});
}

void WIDE(write_contact_rows)(const solver *solver, bool moved) {
    for (uint32_t i = iterated_contact_blocks(solver->batch); i < range_size(solver->batch->contact_blocks); i++) {
        contact_block *block = &solver->contacts[i];
        if (moved)
            follow_contact(solver, block);
        else
            write_fixed_parts(solver, block, &solver->extras[i], direct_contacts_of(solver, i));
        write_points(solver, block, direct_contacts_of(solver, i), block->separation);
    }
}

void WIDE(write_lagging_rows)(const solver *solver) {
    for (uint32_t i = iterated_contact_blocks(solver->batch); i < range_size(solver->batch->contact_blocks); i++) {
        wide separation[2];
        if (!solver->contacts[i].lags) continue;
        separations_with_lags(solver, &solver->contacts[i], separation);
        write_points(solver, &solver->contacts[i], direct_contacts_of(solver, i), separation);
    }
}

void WIDE(read_contact_rows)(const solver *solver) {
    const direct_row *rows = solver->direct->rows;
    for (uint32_t i = iterated_contact_blocks(solver->batch); i < range_size(solver->batch->contact_blocks); i++) {
        contact_block *block = &solver->contacts[i];
        contact_extras *extras = &solver->extras[i];
        const direct_block *from = direct_contacts_of(solver, i);
        for (int k = 0; k < 2; k++) {
            wide_row_impulse found = load_row_impulse(rows, &from->rows[ROW_FIRST_POINT + k]);
            block->impulse[k] = wide_positive(found.impulse);
            if (block->reports) extras->total_impulse[k] += block->impulse[k] + wide_positive(found.impact);
        }
        // Rounds that did not converge may leave friction outside its cone, which must not warm-start anything.
        wide load = block->impulse[0] + block->impulse[1], most = block->friction * load;
        block->friction_impulse = wide_clamp(load_row_impulse(rows, &from->rows[ROW_FRICTION]).impulse, -most, most);
        if (!block->rolls) continue;
        most = extras->rolling_arm * load;
        extras->rolling_impulse = wide_clamp(load_row_impulse(rows, &from->rows[ROW_ROLLING]).impulse, -most, most);
    }
}
